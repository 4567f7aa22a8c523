package dev.cordon.platform.retention;

import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Finds what has outlived its retention in one place, and removes it. */
@FunctionalInterface
public interface Reclaimer {
  /**
   * One kind of thing: how many there are and their size, and how much of that is past its time.
   */
  record Usage(String kind, int count, long bytes, int expiredCount, long expiredBytes) {}

  /** Says what there is, and with {@code reclaim} removes what is past its time. */
  List<Usage> collect(Retention retention, Instant now, boolean reclaim) throws IOException;
}
