package dev.cordon.workspace.keep;

import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotDiff;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.Stored;
import java.io.IOException;
import java.util.Set;

/**
 * What of a run's folder belongs in a snapshot. Another node may have made a snapshot up, so all in
 * it that no sandbox could have written, and that this node would therefore trust, is checked.
 */
final class RunLayout {
  private static final String HOME = String.join("/", SnapshotStore.HOME);
  private static final String EXECUTOR = SnapshotStore.HOME.get(0) + "/";
  private static final Set<String> OF_THE_SANDBOX = Set.of(SnapshotStore.PROJECT.get(0), HOME);

  private RunLayout() {}

  /**
   * Of the executor's files, which hold commands' inputs and secrets, only the agent's home is
   * kept.
   */
  static boolean isKept(String path) {
    return !path.startsWith(EXECUTOR)
        || path.startsWith(HOME + "/")
        || (HOME + "/").startsWith(path + "/");
  }

  /** Throws if restoring a snapshot would lead this node to files outside the run's folder. */
  static void check(SnapshotReader reader, Stored root) throws IOException {
    check(reader, root, "", 0);
  }

  private static void check(SnapshotReader reader, Stored folder, String at, int depth)
      throws IOException {
    for (Item item : reader.list(folder).values()) {
      String path = at + item.name();
      if (item.kind() == Item.Kind.LINK
          || !isKept(path)
          || path.endsWith("/info/alternates")
          || depth > SnapshotDiff.MAX_DEPTH) {
        throw new DamagedSnapshot("it holds what no run's folder does", null);
      }
      if (item.isFolder() && !OF_THE_SANDBOX.contains(path)) {
        check(reader, item.content(), path + "/", depth + 1);
      }
    }
  }
}
