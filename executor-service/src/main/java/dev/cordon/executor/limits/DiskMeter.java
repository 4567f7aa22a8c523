package dev.cordon.executor.limits;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Notices when a sandbox's folders grow past a limit. Walking them is slow, so it does that only
 * when the disk's free space has fallen far enough for a breach, and now and then in case something
 * else freed as much meanwhile. Folders that are over the limit may still shrink.
 */
public final class DiskMeter {
  private static final long ROUTINE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int ROUTINE_REST = 50;
  private static final int SUSPECT_REST = 4;

  /** Walks the folders. */
  public interface Survey {
    long bytes() throws IOException;
  }

  private final long limit;
  private final Survey survey;
  private final LongSupplier freeSpace;
  private final LongSupplier nanoTime;
  private long used;
  private long free;
  private long fallen;
  private long surveyedAt;
  private long surveyTook;

  public DiskMeter(long limit, Survey survey, LongSupplier freeSpace, LongSupplier nanoTime)
      throws IOException {
    this.limit = limit;
    this.survey = survey;
    this.freeSpace = freeSpace;
    this.nanoTime = nanoTime;
    free = freeSpace.getAsLong();
    survey();
  }

  /** Whether they have grown, and are past the limit. Unless urgent, it rests between walks. */
  synchronized boolean grewPastLimit(boolean urgent) throws IOException {
    long now = freeSpace.getAsLong();
    fallen += Math.max(0, free - now);
    free = now;
    long rested = nanoTime.getAsLong() - surveyedAt;
    boolean suspect =
        fallen > 0 && used + fallen > limit && (urgent || rested >= SUSPECT_REST * surveyTook);
    if (!suspect && (urgent || rested < Math.max(ROUTINE_NANOS, ROUTINE_REST * surveyTook))) {
      return false;
    }
    return walk();
  }

  /** The same answer, from a walk made whatever the free space says. */
  synchronized boolean walk() throws IOException {
    long before = used;
    survey();
    return used > limit && used > before;
  }

  private void survey() throws IOException {
    long start = nanoTime.getAsLong();
    used = survey.bytes();
    fallen = 0;
    surveyedAt = nanoTime.getAsLong();
    surveyTook = surveyedAt - start;
  }
}
