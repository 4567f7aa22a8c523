package dev.cordon.gateway.fleet;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.report.NodeTopic;
import dev.cordon.schemas.avro.RollCall;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a roll call, each second, on the topic of each node that has missed a heartbeat. */
public final class RollCalls implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(RollCalls.class);

  private final Bus bus;
  private final Codec codec;
  private final Fleet fleet;
  private final Ownership ownership;
  private final InstantSource clock;
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(4, Threads.named("roll-call"));

  public RollCalls(Bus bus, Codec codec, Fleet fleet, Ownership ownership, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.fleet = fleet;
    this.ownership = ownership;
    this.clock = clock;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A call catches what it throws.
  public void start() {
    long period = Pulses.CALL_PERIOD.toMillis();
    for (FleetNode node : fleet.nodes()) {
      timer.scheduleWithFixedDelay(() -> call(node.name()), period, period, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void close() {
    Threads.stop(timer);
  }

  private void call(String name) {
    FleetNode node = fleet.node(name);
    Instant now = clock.instant();
    try {
      if (ownership.leads() && Pulses.wantsRollCall(node.status(), node.timeout(), now)) {
        new NodeTopic(bus, codec, name).send(new RollCall(now));
      }
    } catch (IOException | RuntimeException e) {
      if (!timer.isShutdown()) {
        LOG.warn("A roll call for node {} was not sent: {}", name, e.toString());
      }
    }
  }
}
