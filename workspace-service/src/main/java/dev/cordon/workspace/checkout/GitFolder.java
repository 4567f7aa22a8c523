package dev.cordon.workspace.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.workspace.history.Base;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;

/**
 * The {@code .git} that the agent gets. It names no remote and shares no file with anything outside
 * the workspace, and Cordon never reads it again.
 */
final class GitFolder {
  private static final String LFS_FILTER = "lfs-filter.sh";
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
      [submodule]
      \tactive = .
      [filter "lfs"]
      \tclean = sh \\"$(git rev-parse --git-common-dir)/lfs/lfs-filter.sh\\" clean
      \tsmudge = sh \\"$(git rev-parse --git-common-dir)/lfs/lfs-filter.sh\\" smudge
      """;

  /** Cordon checks these files out as they are stored, and git has to see them the same way. */
  private static final String ATTRIBUTES = "* -ident !working-tree-encoding\n";

  private final Path folder;

  private GitFolder(Path folder) {
    this.folder = folder;
  }

  /** Makes an empty repository in a checkout. */
  static GitFolder create(Path checkout) throws IOException {
    GitFolder git = new GitFolder(Files.createDirectory(checkout.resolve(".git")));
    Files.createDirectories(git.packs());
    Files.createDirectories(git.folder.resolve("refs/heads"));
    git.write("config", CONFIG);
    git.write("info/attributes", ATTRIBUTES);
    try (InputStream filter = requireNonNull(GitFolder.class.getResourceAsStream(LFS_FILTER))) {
      git.write("lfs/" + LFS_FILTER, new String(filter.readAllBytes(), UTF_8));
    }
    return git;
  }

  Path packs() {
    return Repositories.packFolder(folder);
  }

  LfsFolder lfs() {
    return LfsFolder.of(folder);
  }

  /**
   * Sets HEAD and the refs. The base's branch is there under its own name and under {@code origin},
   * since people and agents compare with both. {@code BASE_HEAD} names the base whatever it came
   * from.
   *
   * @param tags lines of a packed-refs file
   */
  void setRefs(Optional<String> branch, Base base, String tags) throws IOException {
    Optional<String> id = base.commit().map(ObjectId::name);
    String head =
        branch.map(name -> "ref: refs/heads/" + name).or(() -> id).orElse("ref: refs/heads/main");
    write("HEAD", head + "\n");
    Set<String> refs = new TreeSet<>();
    branch.ifPresent(name -> refs.add(Constants.R_HEADS + name));
    Optional<String> from =
        base.ref()
            .filter(ref -> ref.startsWith(Constants.R_HEADS) && Repository.isValidRefName(ref));
    if (from.isPresent()) {
      refs.add("refs/remotes/origin/" + Repository.shortenRefName(from.get()));
      if (refs.stream()
          .noneMatch(ref -> ref.startsWith(from.get() + "/") || from.get().startsWith(ref + "/"))) {
        refs.add(from.get());
      }
    }
    if (id.isPresent()) {
      write("BASE_HEAD", id.get() + "\n");
      write(
          "packed-refs",
          refs.stream().map(ref -> id.get() + " " + ref + "\n").collect(Collectors.joining())
              + tags);
    }
  }

  /** Says at which commits a shallow history stops. */
  void cutAt(Set<ObjectId> commits) throws IOException {
    if (!commits.isEmpty()) {
      write("shallow", commits.stream().map(id -> id.name() + "\n").collect(Collectors.joining()));
    }
  }

  void writeIndex(List<Written> files) throws IOException {
    IndexFile.write(folder.resolve("index"), files);
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
