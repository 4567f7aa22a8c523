package dev.cordon.cli.backup;

import dev.cordon.cli.client.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;

/** Keeps servers out of a home. The lock is shared, so that no client takes its holder for one. */
final class HomeLock {
  private HomeLock() {}

  /** Holds the lock until the channel is closed. */
  static void take(FileChannel lock, Path home) throws IOException {
    try {
      if (lock.tryLock(0, Long.MAX_VALUE, true) != null) {
        return;
      }
    } catch (OverlappingFileLockException expected) {
      // This process holds it.
    }
    throw Problem.failed(
        "home_in_use", "a server is using " + home + "; stop it first with: cordon down");
  }
}
