package dev.cordon.system.faults;

import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The repository that runs start from and deliver to, with git's own record of every push. */
public final class Remote implements AutoCloseable {
  /** One change of a branch. */
  public record Push(String branch, String tree) {}

  private final Repo repo;
  private final Path pushes;
  private final GitServer server;

  public Remote(Path folder) throws IOException {
    repo = Repo.withGreeting(folder);
    pushes = Files.createFile(folder.resolve(".git/pushes"));
    Path hook = Files.createDirectories(folder.resolve(".git/hooks")).resolve("post-receive");
    Files.writeString(
        hook,
        """
        #!/bin/sh
        while read -r old new ref; do
          echo "${ref#refs/heads/} $(git rev-parse "$new^{tree}")" >> pushes
        done
        """);
    if (!hook.toFile().setExecutable(true)) {
      throw new IOException("cannot make " + hook + " executable");
    }
    server = new GitServer(repo);
  }

  public Repo repo() {
    return repo;
  }

  public String url() {
    return server.url();
  }

  public List<Push> pushes() throws IOException {
    return Files.readAllLines(pushes).stream()
        .map(line -> line.split(" ", -1))
        .map(words -> new Push(words[0], words[1]))
        .toList();
  }

  /** The tree that git gets by applying a patch to {@code main}. */
  public synchronized String treeAfter(byte[] patch) throws IOException {
    return repo.treeAfter(patch);
  }

  @Override
  public void close() {
    server.close();
  }
}
