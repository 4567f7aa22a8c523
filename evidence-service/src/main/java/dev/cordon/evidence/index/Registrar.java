package dev.cordon.evidence.index;

import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Owes each closed run an entry in the index, and then a summary. A run that has no summary is owed
 * both, so a crash between them loses nothing. Every replica remembers the debt until it is paid,
 * and the run's owner pays it.
 */
public final class Registrar implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Registrar.class);

  private final Runs runs;
  private final Index index;
  private final Ownership ownership;
  private final Queue<RunId> owed = new ConcurrentLinkedQueue<>();
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("registrar"));

  public Registrar(Runs runs, Index index, Ownership ownership) {
    this.runs = runs;
    this.index = index;
    this.ownership = ownership;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // An attempt catches what it throws.
  public void start() throws IOException {
    runs.watch(
        (event, outcome) -> {
          if (outcome instanceof Outcome.Accepted accepted && accepted.run().isClosed()) {
            owed.add(accepted.run().id());
          }
        });
    owed.addAll(runs.closed().lacking());
    thread.scheduleWithFixedDelay(this::attempt, 0, 250, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }

  /** Returns once every run that has closed is in the index. */
  public void catchUp() throws IOException, InterruptedException {
    for (RunId id : runs.closed().lacking()) {
      register(id);
    }
    index.catchUp();
  }

  /** Returns once a run is in the index, if it has closed. */
  public synchronized void register(RunId id) throws IOException, InterruptedException {
    Optional<Run> closed =
        runs.closed().find(id).isPresent() ? Optional.empty() : runs.find(id).filter(Run::isClosed);
    if (closed.isEmpty()) {
      return;
    }
    Run run = closed.get();
    index.add(Fact.closed(run), standing -> standing.closed().isEmpty());
    runs.closed()
        .put(
            ClosedRun.newBuilder()
                .setRun(id.value())
                .setState(run.state())
                .setCreatedAt(run.createdAt())
                .setClosedAt(run.updatedAt())
                .setBundle(run.closing().orElseThrow().getBundle())
                .setClosing(
                    ByteBuffer.wrap(runs.history().after(id, run.events() - 1).get(0).value()))
                .setRetentionMs(
                    run.admission().flatMap(it -> it.getTerms().getRetentionMs()).orElse(null))
                .build());
  }

  private void attempt() {
    for (RunId id : List.copyOf(owed)) {
      try {
        if (ownership.owns(id)) {
          register(id);
          owed.remove(id);
        } else if (runs.closed().find(id).isPresent()) {
          owed.remove(id);
        }
      } catch (IOException | RuntimeException e) {
        LOG.warn("Could not put run {} in the index; trying again", id, e);
        owed.remove(id);
        owed.add(id);
        return;
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }
}
