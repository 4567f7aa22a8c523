package dev.cordon.platform.service;

import dev.cordon.platform.http.door.Drain;
import dev.cordon.platform.http.door.LongPolls;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/**
 * The first step of a stop. It is in the last phase, so Kafka's readers, the port and the {@link
 * Workers} are all still there for the requests that it waits for.
 */
final class Stop implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Stop.class);

  private final Drain drain;
  private final LongPolls polls;
  private final Duration delay;
  private final Duration grace;
  private volatile boolean running;

  Stop(Drain drain, LongPolls polls, Duration delay, Duration grace) {
    this.drain = drain;
    this.polls = polls;
    this.delay = delay;
    this.grace = grace;
  }

  @Override
  public void start() {
    running = true;
  }

  @Override
  public void stop() {
    drain.warn();
    LOG.info("Stopping");
    try {
      Thread.sleep(delay.toMillis());
      drain.close();
      polls.end();
      int left = drain.await(grace);
      if (left > 0) {
        LOG.warn("{} requests did not finish within shutdown-grace, and are cut off", left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    running = false;
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
