package dev.cordon.system.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A repository made and read by native git. */
public record Repo(Path folder) {
  /** A repository on {@code main} whose one commit holds {@code greeting.txt}, saying hello. */
  public static Repo withGreeting(Path folder) throws IOException {
    Repo repo = new Repo(Files.createDirectories(folder));
    repo.git("init", "-q", "-b", "main");
    return repo.commit("greeting.txt", "hello\n");
  }

  public Repo commit(String path, String content) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), content);
    git("add", "-A");
    git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", path);
    return this;
  }

  public String git(String... arguments) {
    return Programs.run(
        folder, Stream.concat(Stream.of("git"), Stream.of(arguments)).toArray(String[]::new));
  }

  /** The tree that a patch gives when native git applies it to HEAD. */
  public String treeAfter(byte[] patch) throws IOException {
    Path file = Files.write(folder.resolve(".git/test.patch"), patch);
    git("apply", "--cached", file.toString());
    String tree = git("write-tree");
    git("reset", "-q");
    return tree;
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
