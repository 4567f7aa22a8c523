package dev.cordon.executor.layout;

import dev.cordon.executor.sandbox.SandboxException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * The user that a sandbox runs as. That is the server's own, unless the server is root: then each
 * sandbox leases an id that no person or service has.
 */
public record Account(int user, int group, boolean leased) {
  private static final Set<Integer> LEASED = new HashSet<>();

  public static boolean serverIsRoot() throws IOException {
    return own("Uid:") == 0;
  }

  /** Prefers the same id for the same name, so that a run's files seldom change hands. */
  static Account lease(String name) throws IOException {
    if (!serverIsRoot()) {
      return new Account(own("Uid:"), own("Gid:"), false);
    }
    // Between the 16-bit ids and the subordinate ones; a container may map only the former.
    boolean allMapped = Files.readString(Path.of("/proc/self/uid_map")).contains("4294967295");
    int first = allMapped ? 70_000 : 60_706;
    int count = allMapped ? 30_000 : 478;
    synchronized (LEASED) {
      for (int step = 0; step < count; step++) {
        int id = first + (Math.floorMod(name.hashCode(), count) + step) % count;
        if (LEASED.add(id)) {
          return new Account(id, id, true);
        }
      }
    }
    throw new SandboxException(
        "This node has no user id left for another sandbox.", "Wait for a run to end.");
  }

  void giveBack() {
    synchronized (LEASED) {
      LEASED.remove(user);
    }
  }

  private static int own(String label) throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1);
    int start = status.indexOf('\t', status.indexOf("\n" + label)) + 1;
    return Integer.parseInt(status.substring(start, status.indexOf('\t', start)));
  }
}
