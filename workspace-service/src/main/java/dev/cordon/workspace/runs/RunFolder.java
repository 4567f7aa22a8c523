package dev.cordon.workspace.runs;

import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.schemas.run.Checkouts;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import dev.cordon.workspace.disk.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;

/**
 * The workspace service's files for one run. The sandbox sees only {@link #workspace} and its home.
 *
 * @param base holds what is known of the base: the run's folder itself, or one for a clone's commit
 * @param checkout the names that lead to the files of the change
 */
record RunFolder(NodeDisk disk, RunId id, Path base, List<String> checkout) {
  /** For the checkout that the node made itself. */
  RunFolder(NodeDisk disk, RunId id) {
    this(disk, id, disk.run(id), SnapshotStore.PROJECT);
  }

  /** For the checkout that a run has now, which may be a clone. */
  static RunFolder of(NodeDisk disk, Run run) {
    return run.cloneFolder()
        .map(folder -> ofClone(disk, run.id(), run.baseCommit(), folder))
        .orElseGet(() -> new RunFolder(disk, run.id()));
  }

  static RunFolder ofClone(NodeDisk disk, RunId id, Optional<String> commit, SandboxPath folder) {
    Path base =
        disk.run(id)
            .resolve(
                "clone-v1-" + commit.map(ObjectId::fromString).orElse(ObjectId.zeroId()).name());
    return new RunFolder(disk, id, base, Checkouts.placeOf(folder).orElseThrow());
  }

  Path root() {
    return disk.run(id);
  }

  Path workspace() {
    return disk.workspace(id);
  }

  /** For a clone, a command may have left a link anywhere on the way here: use {@link #enter}. */
  Path project() {
    return root().resolve(RawPaths.toPath(String.join("/", checkout)));
  }

  /** Cordon's own repository for the run: the base's history, and every captured tree. */
  Path store() {
    return base.resolve("store");
  }

  Path baseline() {
    return base.resolve("baseline");
  }

  /** Written last, so that it stands for a whole checkout. */
  Path prepared() {
    return root().resolve("prepared");
  }

  /** Work on an open folder. */
  @FunctionalInterface
  interface Visit<T> {
    T in(Folder folder) throws IOException;
  }

  /** Visits the checkout, from the open {@link #root}, if folders and no link lead to it. */
  <T> Optional<T> enter(Folder root, Visit<T> visit) throws IOException {
    return enter(root, 0, visit);
  }

  private <T> Optional<T> enter(Folder at, int depth, Visit<T> visit) throws IOException {
    if (depth == checkout.size()) {
      return Optional.of(visit.in(at));
    }
    String name = checkout.get(depth);
    if (!at.has(name) || !at.stat(name).isFolder()) {
      return Optional.empty();
    }
    try (Folder next = at.enter(name, at.stat(name))) {
      return enter(next, depth + 1, visit);
    }
  }
}
