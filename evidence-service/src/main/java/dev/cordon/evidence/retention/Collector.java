package dev.cordon.evidence.retention;

import dev.cordon.evidence.index.Fact;
import dev.cordon.evidence.index.Index;
import dev.cordon.evidence.index.Registrar;
import dev.cordon.evidence.index.Standing;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.DamagedBlob;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.retention.Retention;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pass of retention over every closed run. */
public final class Collector {
  private static final Logger LOG = LoggerFactory.getLogger(Collector.class);

  /** How far a node's clock, which dates its output, may be behind the gateway's. */
  private static final Duration SKEW = Duration.ofHours(1);

  /**
   * What a pass did, or would do.
   *
   * @param held runs that are past their time, and kept by a hold
   * @param damaged runs that stay on the logs, since their bundles cannot be read
   * @param cutRecords how many records left the logs
   */
  public record Report(
      List<String> removed,
      List<String> held,
      List<String> archived,
      List<String> damaged,
      long cutRecords) {}

  private final Runs runs;
  private final Registrar registrar;
  private final Index index;
  private final Blobs blobs;
  private final Bus bus;

  public Collector(Runs runs, Registrar registrar, Index index, Blobs blobs, Bus bus) {
    this.runs = runs;
    this.registrar = registrar;
    this.index = index;
    this.blobs = blobs;
    this.bus = bus;
  }

  /**
   * Removes the bundles that are past their time, archives the runs that are past the audit window,
   * and cuts the logs.
   *
   * @param reclaim false to only say what would go
   */
  public synchronized Report collect(Retention periods, Instant now, String by, boolean reclaim)
      throws IOException, InterruptedException {
    // In this order, a run that closes meanwhile is among the open ones or has its summary.
    List<Run> open = List.copyOf(runs.open());
    registrar.catchUp();
    Pass pass = new Pass(periods, now, by, reclaim);
    runs.closed().forEach(pass::visit);
    long cut = 0;
    if (reclaim) {
      new Shredder(runs.closed(), blobs).shred(pass.removed, open, now);
      cut = cutLogs(now.minus(periods.auditWindow()));
    }
    return new Report(pass.removed, pass.held, pass.archived, pass.damaged, cut);
  }

  /** No record goes of a run that is open or not archived, however old it is. */
  private long cutLogs(Instant window) throws IOException {
    Instant before =
        runs.closed()
            .oldestOnTheLogs()
            .map(oldest -> oldest.minus(SKEW))
            .filter(window::isAfter)
            .orElse(window);
    return bus.cut(Topics.OUTPUT, before) + bus.cut(Topics.RUNS, before);
  }

  private final class Pass {
    final List<String> removed = new ArrayList<>();
    final List<String> held = new ArrayList<>();
    final List<String> archived = new ArrayList<>();
    final List<String> damaged = new ArrayList<>();
    private final Retention periods;
    private final Instant now;
    private final String by;
    private final boolean reclaim;

    Pass(Retention periods, Instant now, String by, boolean reclaim) {
      this.periods = periods;
      this.now = now;
      this.by = by;
      this.reclaim = reclaim;
    }

    void visit(ClosedRun run) throws IOException, InterruptedException {
      Optional<Duration> kept = run.getRetentionMs().map(Duration::ofMillis).or(periods::evidence);
      boolean gone =
          run.getRemoved()
              || (kept.isPresent() && isPast(run, kept.get()) && remove(run, kept.get()));
      if (!run.getArchived() && isPast(run, periods.auditWindow())) {
        if (gone || isReadable(run)) {
          archive(run);
        } else {
          damaged.add(run.getRun());
        }
      }
    }

    private boolean remove(ClosedRun run, Duration kept) throws IOException, InterruptedException {
      RunId id = new RunId(run.getRun());
      String whose = run.getRetentionMs().isPresent() ? "its policy" : "the server";
      Fact fact =
          Fact.retention(
              Fact.Kind.removed, id, by, whose + " keeps a bundle for " + Durations.format(kept));
      Standing standing =
          reclaim
              ? index.add(fact, it -> !it.isRemoved() && it.holds().isEmpty())
              : index.standing(id);
      boolean goes = standing.isRemoved() || standing.holds().isEmpty();
      (goes ? removed : held).add(run.getRun());
      return goes;
    }

    private void archive(ClosedRun run) throws IOException, InterruptedException {
      archived.add(run.getRun());
      if (reclaim) {
        String reason = "the audit window is " + Durations.format(periods.auditWindow());
        index.add(
            Fact.retention(Fact.Kind.archived, new RunId(run.getRun()), by, reason),
            standing -> standing.first(Fact.Kind.archived).isEmpty());
        runs.closed().put(ClosedRun.newBuilder(run).setArchived(true).build());
      }
    }

    private boolean isPast(ClosedRun run, Duration period) {
      return run.getClosedAt().plus(period).isBefore(now);
    }

    /** The logs may be the only copy that is left. */
    private boolean isReadable(ClosedRun run) throws IOException {
      try (InputStream in = blobs.open(run.getBundle())) {
        in.transferTo(OutputStream.nullOutputStream());
        return true;
      } catch (NoSuchFileException | DamagedBlob e) {
        LOG.error("Run {} stays on the logs, since its bundle cannot be read", run.getRun(), e);
        return false;
      }
    }
  }
}
