package dev.cordon.workspace.checkout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.rules.Ignores;
import dev.cordon.workspace.rules.PathSet;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.Selection;
import dev.cordon.workspace.tree.TreeBuilder;
import dev.cordon.workspace.tree.TreeStore;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/** Reads a local repository's files as they are on disk, without changing anything there. */
final class Uncommitted {
  private Uncommitted() {}

  /** The tree that {@code git add -A} would make there, less the hidden paths. */
  static ObjectId treeOf(
      Order order, Repository store, ObjectId baseTree, LfsFolder lfs, Cancellation cancellation)
      throws IOException {
    Remote remote = order.remote().orElseThrow();
    Path top = RawPaths.ofText(remote.location());
    boolean bare = Files.isRegularFile(top.resolve("HEAD")) && !Files.exists(top.resolve(".git"));
    if (!remote.isLocal() || bare) {
      throw new RunFailure(
          "unknown_repository",
          "'uncommitted' needs a local checkout, and " + remote + " is not one.");
    }
    Selection selection = new Selection(order.hidden(), PathSet.NONE, PathSet.NONE, excluded(top));
    // Loose objects, so that the packs given to the agent hold the history and nothing else.
    try (ObjectReader reader = store.newObjectReader();
        ObjectInserter inserter = store.newObjectInserter();
        Folder folder = Folder.theirs(top)) {
      TreeStore into = new TreeStore(reader, inserter, content -> lfs.add(content, cancellation));
      ObjectId tree =
          new TreeBuilder(into, selection, Baseline.NONE, new Warnings(), cancellation)
              .build(folder, baseTree);
      inserter.flush();
      return tree;
    } catch (AccessDeniedException e) {
      throw new RunFailure("repository_refused", "Cordon may not read " + e.getFile() + ".", e);
    }
  }

  /** People keep private files out of git with {@code info/exclude}, which worktrees share. */
  private static Ignores excluded(Path top) throws IOException {
    Path git = top.resolve(".git");
    if (Files.isRegularFile(git)) {
      git = follow(top, git, "gitdir: ");
    }
    if (Files.isRegularFile(git.resolve("commondir"))) {
      git = follow(git, git.resolve("commondir"), "");
    }
    Path file = git.resolve("info/exclude");
    return Files.isRegularFile(file)
        ? Ignores.NONE.with(GitPath.ROOT, Files.readAllBytes(file))
        : Ignores.NONE;
  }

  private static Path follow(Path from, Path pointer, String label) throws IOException {
    String target = Files.readString(pointer, ISO_8859_1).replaceFirst("^" + label, "").strip();
    return from.resolve(RawPaths.toPath(target));
  }
}
