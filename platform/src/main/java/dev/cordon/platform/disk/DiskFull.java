package dev.cordon.platform.disk;

import java.io.IOException;
import java.util.Optional;

/** Something was refused for want of disk space. It can be tried again once there is room. */
public final class DiskFull extends IOException {
  /** The cause as a word for programs. */
  public static final String CAUSE = "disk_full";

  static final String ADVICE =
      "free some space, for instance with 'cordon gc' or by cancelling runs, and work goes on by itself";

  DiskFull(String message) {
    super(message);
  }

  /** The want of space behind a failure, whether we foresaw it or the kernel or SQLite met it. */
  public static Optional<DiskFull> behind(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof DiskFull full) {
        return Optional.of(full);
      }
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof IOException
          && (message.endsWith("No space left on device") || message.contains("[SQLITE_FULL]"))) {
        return Optional.of(new DiskFull("the server's disk is full; " + ADVICE));
      }
    }
    return Optional.empty();
  }

  /** The message is all there is to say, and it is said often. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
