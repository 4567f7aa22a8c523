package dev.cordon.evidence.retention;

import dev.cordon.platform.blob.Staging;
import dev.cordon.platform.blob.s3.Bucket;
import dev.cordon.platform.retention.Reclaimer;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.retention.SnapshotLife;
import dev.cordon.platform.snapshot.BucketPacks;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Collects runs' snapshots from the bucket, and what nodes have staged and no report has named. */
public final class BucketCollector implements Reclaimer {
  /** Covers the difference between S3's clock and ours, and a report that is on its way. */
  private static final Duration GRACE = Duration.ofHours(1);

  private static final class Tally {
    private int count;
    private long bytes;
    private int expiredCount;
    private long expiredBytes;

    void add(long size, boolean expired) {
      count++;
      bytes += size;
      expiredCount += expired ? 1 : 0;
      expiredBytes += expired ? size : 0;
    }

    Usage as(String kind) {
      return new Usage(kind, count, bytes, expiredCount, expiredBytes);
    }
  }

  private final Bucket bucket;
  private final BucketPacks packs;
  private final SnapshotLife life;

  public BucketCollector(Bucket bucket, BucketPacks packs, SnapshotLife life) {
    this.bucket = bucket;
    this.packs = packs;
    this.life = life;
  }

  @Override
  public synchronized List<Usage> collect(Retention retention, Instant now, boolean reclaim)
      throws IOException {
    return List.of(snapshots(now.minus(retention.snapshots()), reclaim), staging(now, reclaim));
  }

  private Usage snapshots(Instant before, boolean reclaim) throws IOException {
    Tally tally = new Tally();
    for (Map.Entry<RunId, BucketPacks.Holding> run : packs.holdings().entrySet()) {
      boolean expired = life.isOver(run.getKey(), run.getValue().written().plus(GRACE), before);
      tally.add(run.getValue().bytes(), expired);
      if (expired && reclaim) {
        packs.remove(run.getKey());
      }
    }
    return tally.as("snapshots");
  }

  /** However long no gateway runs, nothing goes that a run's report may be waiting with. */
  static Instant abandonedBefore(Collection<Run> open, Instant now) {
    return open.stream()
        .filter(run -> run.awaitsCapture() || run.keeping().dueSnapshot().isPresent())
        .map(Run::createdAt)
        .filter(now::isAfter)
        .min(Comparator.naturalOrder())
        .orElse(now)
        .minus(GRACE);
  }

  private Usage staging(Instant now, boolean reclaim) throws IOException {
    Instant before = abandonedBefore(life.openRuns().get(), now);
    Tally tally = new Tally();
    bucket.list(
        Staging.ROOT,
        object -> {
          boolean expired = object.at().isBefore(before);
          tally.add(object.size(), expired);
          if (expired && reclaim) {
            bucket.delete(object.key());
          }
        });
    return tally.as("staging");
  }
}
