package dev.cordon.executor.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeReport;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the gateway, every few seconds, that this node is alive and what it can run. */
public final class Heartbeats implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
  private static final Duration PERIOD = Duration.ofSeconds(5);

  private final Bus bus;
  private final Codec codec;
  private final String node;
  private final Runtimes runtimes;
  private final InstantSource clock;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("heartbeat"));

  public Heartbeats(Bus bus, Codec codec, String node, Runtimes runtimes, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.node = node;
    this.runtimes = runtimes;
    this.clock = clock;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A beat catches what it throws.
  public void start() {
    timer.scheduleWithFixedDelay(this::beat, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    Threads.stop(timer);
  }

  private void beat() {
    try {
      Heartbeat heartbeat = runtimes.heartbeat(clock.instant());
      bus.send(
          codec.letter(
              Topics.node(node),
              node.getBytes(UTF_8),
              heartbeat.getSchema().getName(),
              new NodeReport(heartbeat)));
    } catch (IOException | RuntimeException e) {
      if (!timer.isShutdown()) {
        LOG.warn("A heartbeat was not sent", e);
      }
    }
  }
}
