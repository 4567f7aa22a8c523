package dev.cordon.workspace.keep;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.schemas.run.Run;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Cancels work on a run's files when its thread is interrupted, or the run no longer calls for it.
 * It is asked for every file, so it judges each state of the run only once.
 */
public final class Unwanted implements Cancellation {
  private final Thread worker = Thread.currentThread();
  private final Supplier<Optional<Run>> openRun;
  private final Predicate<Run> wanted;
  private volatile int wantedAt;

  public Unwanted(Supplier<Optional<Run>> openRun, Predicate<Run> wanted) {
    this.openRun = openRun;
    this.wanted = wanted;
  }

  @Override
  public boolean requested() {
    Optional<Run> run = openRun.get().filter(now -> now.events() == wantedAt || wanted.test(now));
    run.ifPresent(now -> wantedAt = now.events());
    return worker.isInterrupted() || run.isEmpty();
  }
}
