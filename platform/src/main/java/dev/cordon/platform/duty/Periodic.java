package dev.cordon.platform.duty;

import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a step again and again, on a thread of its own, until it is closed. A step that fails is
 * simply taken again, and a fault that lasts is logged only now and then.
 */
public class Periodic implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Periodic.class);
  private static final Duration REMINDER = Duration.ofMinutes(30);

  /** What is repeated. */
  @FunctionalInterface
  public interface Step {
    void take() throws IOException, InterruptedException;
  }

  private final String purpose;
  private final Duration first;
  private final Duration pause;
  private final Step step;
  private final ScheduledExecutorService timer;
  private @Nullable String fault;
  private long loggedAt;

  /**
   * @param name names the thread
   * @param purpose follows "Cannot" in the log
   * @param first the time from the start to the first step
   */
  public Periodic(String name, String purpose, Duration first, Duration pause, Step step) {
    this.purpose = purpose;
    this.first = first;
    this.pause = pause;
    this.step = step;
    timer = Executors.newSingleThreadScheduledExecutor(Threads.named(name));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // An attempt catches what it throws.
  public final void start() {
    timer.scheduleWithFixedDelay(
        this::attempt, first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public final void close() {
    Threads.stop(timer);
  }

  private void attempt() {
    try {
      step.take();
      fault = null;
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException e) {
      if (!timer.isShutdown()) {
        report(e);
      }
    }
  }

  private void report(Exception failure) {
    long now = System.nanoTime();
    if (!failure.toString().equals(fault) || now - loggedAt > REMINDER.toNanos()) {
      fault = failure.toString();
      loggedAt = now;
      LOG.atWarn()
          .setCause(failure instanceof InputError ? null : failure)
          .log("Cannot {}: {}", purpose, failure.getMessage());
    }
  }
}
