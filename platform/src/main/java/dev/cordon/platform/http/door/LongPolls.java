package dev.cordon.platform.http.door;

import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Signals;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Waits on a client's behalf. At a stop each wait ends as if its time were up, so the client gets
 * the answer that tells it to ask again, and asks another replica.
 */
public final class LongPolls {
  private final Runs runs;
  private final Signals signals;
  private volatile boolean ended;

  public LongPolls(Runs runs, Signals signals) {
    this.runs = runs;
    this.signals = signals;
  }

  /** As {@link Runs#await}. */
  public Run await(RunId id, Duration timeout, Predicate<Run> condition)
      throws IOException, InterruptedException {
    return runs.await(id, timeout, run -> condition.test(run) || ended);
  }

  /** As {@link Signals#await}. */
  public <T> Optional<T> awaitSignal(RunId id, Duration timeout, Signals.Probe<T> probe)
      throws IOException, InterruptedException {
    return signals
        .await(id, timeout, () -> Optional.of(probe.look()).filter(it -> it.isPresent() || ended))
        .flatMap(found -> found);
  }

  public boolean haveEnded() {
    return ended;
  }

  public void end() {
    ended = true;
    signals.ringAll();
  }
}
