package dev.cordon.platform.report;

import dev.cordon.platform.duty.Periodic;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;

/** Tells the gateway, every two seconds, that one of a node's services is alive. */
public final class Heartbeats extends Periodic {
  public static final Duration PERIOD = Duration.ofSeconds(2);

  public Heartbeats(NodeTopic topic, Supplier<SpecificRecord> heartbeat) {
    super(
        "heartbeat", "send a heartbeat", Duration.ZERO, PERIOD, () -> topic.send(heartbeat.get()));
  }
}
