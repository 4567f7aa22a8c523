package dev.cordon.executor.bubblewrap;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** A process of the node, named so that a later one with the same id is not taken for it. */
record NodeProcess(long pid, String birth) {
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(60);

  /** Empty unless it is running. */
  static Optional<NodeProcess> of(long pid) {
    try {
      String stat =
          Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      String boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
      return fields[0].equals("Z")
          ? Optional.empty()
          : Optional.of(new NodeProcess(pid, boot + "/" + fields[19]));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static NodeProcess parse(String text) {
    String[] parts = text.split(" ", 2);
    return new NodeProcess(Long.parseLong(parts[0]), parts[1]);
  }

  String format() {
    return pid + " " + birth;
  }

  boolean isRunning() {
    return of(pid).equals(Optional.of(this));
  }

  void kill() throws IOException {
    ProcessHandle.of(pid).filter(handle -> isRunning()).ifPresent(ProcessHandle::destroyForcibly);
    if (!awaitEnd(TIME_TO_DIE)) {
      throw new IOException("process " + pid + " of a sandbox does not end");
    }
  }

  boolean awaitEnd(Duration patience) {
    long start = System.nanoTime();
    while (isRunning()) {
      if (System.nanoTime() - start > patience.toNanos()) {
        return false;
      }
      LockSupport.parkNanos(1_000_000);
    }
    return true;
  }
}
