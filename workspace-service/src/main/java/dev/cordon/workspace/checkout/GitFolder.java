package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.Repositories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jgit.lib.ObjectId;

/**
 * The {@code .git} that the agent gets. It names no remote and shares no file with anything outside
 * the workspace, and Cordon never reads it again.
 */
public final class GitFolder {
  private static final String CONFIG =
      """
      [core]
      \trepositoryformatversion = 0
      \tfilemode = true
      \tbare = false
      \tlogallrefupdates = true
      [gc]
      \tauto = 0
      [user]
      \tname = Agent
      \temail = agent@localhost
      """;

  /** Cordon checks these files out as they are stored, and git has to see them the same way. */
  private static final String ATTRIBUTES = "* -ident !working-tree-encoding\n";

  private final Path folder;

  private GitFolder(Path folder) {
    this.folder = folder;
  }

  /** Makes an empty repository in a checkout. */
  public static GitFolder create(Path checkout) throws IOException {
    GitFolder git = new GitFolder(Files.createDirectory(checkout.resolve(".git")));
    Files.createDirectories(git.packs());
    Files.createDirectories(git.folder.resolve("refs/heads"));
    git.write("config", CONFIG);
    git.write("info/attributes", ATTRIBUTES);
    return git;
  }

  public Path packs() {
    return Repositories.packFolder(folder);
  }

  /** Puts HEAD on a branch, which has no commit yet if none is given. */
  public void startBranch(String branch, Optional<ObjectId> commit) throws IOException {
    write("HEAD", "ref: refs/heads/" + branch + "\n");
    if (commit.isPresent()) {
      write("refs/heads/" + branch, commit.get().name() + "\n");
    }
  }

  /** Says at which commits a shallow history stops. */
  public void cutAt(Set<ObjectId> commits) throws IOException {
    if (!commits.isEmpty()) {
      write("shallow", commits.stream().map(id -> id.name() + "\n").collect(Collectors.joining()));
    }
  }

  /** Writes the files while {@code history} fills {@link #packs}, and then the index. */
  public List<Written> fill(FileCheckout checkout, List<Planned> files, History history)
      throws IOException {
    List<Written> written = new ArrayList<>();
    Together.run(
        List.of(() -> history.writeTo(packs()), () -> written.addAll(checkout.write(files))));
    IndexFile.write(folder.resolve("index"), written);
    return written;
  }

  /** Writes the packs that the agent may see. */
  @FunctionalInterface
  public interface History {
    void writeTo(Path packs) throws IOException;
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
