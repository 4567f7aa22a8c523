package dev.cordon.platform.disk;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The free space under a home. Kafka halts when a write fails, so a reserve is kept, and given up
 * in order of need: new work goes first, then running commands, then large files. The last quarter
 * is for the events that end runs and free space.
 */
public final class Space {
  private static final long MEBIBYTE = 1 << 20;
  private static final long USUAL_RESERVE = 1024 * MEBIBYTE;

  private final LongSupplier free;
  private final long reserve;

  public Space(LongSupplier free, long reserve) {
    this.free = free;
    this.reserve = reserve;
  }

  /** With no reserve given, it is 1 GiB, or a tenth of a smaller disk. */
  public static Space of(Path folder, Optional<Long> reserve) {
    File file = folder.toFile();
    return new Space(
        file::getUsableSpace,
        reserve.orElseGet(() -> Math.min(USUAL_RESERVE, file.getTotalSpace() / 10)));
  }

  public long free() {
    return free.getAsLong();
  }

  public long reserve() {
    return reserve;
  }

  /** Whether new work is refused. */
  public boolean isLow() {
    return free() < reserve;
  }

  public void requireForNewWork() throws DiskFull {
    require(reserve);
  }

  /** For new work that is known to take this many bytes. */
  public void requireForNewWork(long bytes) throws DiskFull {
    requireForNewWork();
    if (bytes > free() - reserve) {
      throw new DiskFull(
          "the server's disk has no room for %d MiB beside its reserve of %d MiB; %s"
              .formatted(bytes / MEBIBYTE, reserve / MEBIBYTE, DiskFull.ADVICE));
    }
  }

  public void requireForRunningCommands() throws DiskFull {
    require(reserve / 2);
  }

  /** A writer of a file of any size asks as it goes. */
  public void requireForFiles() throws DiskFull {
    require(reserve / 4);
  }

  public boolean hasRoomForFiles() {
    return free() >= reserve / 4;
  }

  private void require(long least) throws DiskFull {
    long now = free();
    if (now < least) {
      throw new DiskFull(
          "the server's disk is nearly full (%d MiB free, and it keeps %d MiB in reserve); %s"
              .formatted(now / MEBIBYTE, reserve / MEBIBYTE, DiskFull.ADVICE));
    }
  }
}
