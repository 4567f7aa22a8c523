package dev.cordon.workspace.runs;

import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.value.RunId;
import java.nio.file.Path;

/** The workspace service's files for one run. The sandbox sees only {@link #workspace}. */
record RunFolder(NodeDisk disk, RunId id) {
  Path root() {
    return disk.run(id);
  }

  Path workspace() {
    return disk.workspace(id);
  }

  Path project() {
    return disk.project(id);
  }

  /** Cordon's own repository for the run: the base's history, and every captured tree. */
  Path store() {
    return root().resolve("store");
  }

  Path baseline() {
    return root().resolve("baseline");
  }

  /** Written last, so that it stands for a whole checkout. */
  Path prepared() {
    return root().resolve("prepared");
  }
}
