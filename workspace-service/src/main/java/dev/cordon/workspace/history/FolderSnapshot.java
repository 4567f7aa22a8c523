package dev.cordon.workspace.history;

import static org.eclipse.jgit.lib.Constants.OBJ_TREE;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.rules.Ignores;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.LfsSink;
import dev.cordon.workspace.tree.Selection;
import dev.cordon.workspace.tree.TreeBuilder;
import dev.cordon.workspace.tree.TreeStore;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;

/** Makes a base commit of a local folder that is no repository. The same files give the same id. */
final class FolderSnapshot {
  private static final String REF = "refs/heads/main";

  private FolderSnapshot() {}

  /** The folder that {@code remote} names, if it holds files and is not a repository's top. */
  static Optional<Path> plainFolder(Remote remote) throws IOException {
    if (!remote.isLocal()) {
      return Optional.empty();
    }
    Path path = RawPaths.ofText(remote.location());
    if (!Files.isDirectory(path) || !Files.isReadable(path)) {
      return Optional.empty();
    }
    try (Folder folder = Folder.theirs(path)) {
      boolean repository = folder.has(".git") || (folder.has("HEAD") && folder.has("objects"));
      return repository || folder.names().isEmpty() ? Optional.empty() : Optional.of(path);
    }
  }

  static Base take(
      Path path, String ref, Path storeFolder, Warnings warnings, Cancellation cancellation)
      throws IOException {
    if (!Set.of(Constants.HEAD, "main", REF).contains(ref) && !ObjectId.isId(ref)) {
      throw new RunFailure(
          "unknown_ref",
          path + " is a folder and not a git repository, so it has no '" + ref + "'.");
    }
    try (Repository store = Repositories.bare(storeFolder);
        ObjectReader reader = store.newObjectReader();
        ObjectInserter inserter = Repositories.packInserter(store);
        Folder folder = Folder.theirs(path)) {
      Selection all = Selection.allBut(Ignores.NONE);
      PersonIdent cordon =
          new PersonIdent("Cordon", "cordon@localhost", Instant.EPOCH, ZoneOffset.UTC);
      CommitBuilder commit = new CommitBuilder();
      commit.setTreeId(
          new TreeBuilder(
                  new TreeStore(reader, inserter, LfsSink.UNSAVED),
                  all,
                  Baseline.NONE,
                  warnings,
                  cancellation)
              .build(folder, Trees.EMPTY));
      commit.setAuthor(cordon);
      commit.setCommitter(cordon);
      commit.setMessage("The files as they were given\n");
      inserter.insert(OBJ_TREE, new byte[0]);
      ObjectId id = inserter.insert(commit);
      inserter.flush();
      if (ObjectId.isId(ref) && !id.name().equals(ref)) {
        throw new RunFailure(
            "unknown_ref", "The files in " + path + " are not those of commit " + ref + ".");
      }
      return new Base(Optional.of(id), Optional.of(REF));
    } catch (AccessDeniedException e) {
      throw new RunFailure("repository_refused", "Cordon may not read " + e.getFile() + ".", e);
    }
  }
}
