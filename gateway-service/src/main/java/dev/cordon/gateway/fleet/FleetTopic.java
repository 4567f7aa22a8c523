package dev.cordon.gateway.fleet;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Progress;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.FleetRecord;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.NodeOrder;
import dev.cordon.schemas.avro.NodeStatus;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.specific.SpecificRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link Fleet} up with its topic, and writes to it. */
public final class FleetTopic {
  private static final Logger LOG = LoggerFactory.getLogger(FleetTopic.class);

  private final Bus bus;
  private final Codec codec;
  private final Fleet fleet;
  private final InstantSource clock;
  private final Progress progress;
  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();

  /** Returns once the fleet knows all that the topic holds. */
  public FleetTopic(Bus bus, Codec codec, Fleet fleet, InstantSource clock)
      throws IOException, InterruptedException {
    this.bus = bus;
    this.codec = codec;
    this.fleet = fleet;
    this.clock = clock;
    Map<Integer, Long> from = bus.starts(Topics.FLEET);
    progress = new Progress(from);
    bus.follow(Topics.FLEET, from, this::receive);
    progress.await(bus.ends(Topics.FLEET));
  }

  /**
   * Notes a heartbeat or a roll call. Only the replica that reads it from the node's topic does.
   */
  public void heard(String node, Object report) throws IOException, InterruptedException {
    NodeStatus before = fleet.node(node).status();
    NodeStatus after = Pulses.after(before, report, clock.instant());
    if (!after.equals(before)) {
      put(node, after);
    }
  }

  public void order(String node, NodeMode mode, String by)
      throws IOException, InterruptedException {
    put(node, new NodeOrder(mode, by, clock.instant()));
    LOG.info("Node {} is {} by order of {}", node, mode, by);
  }

  /** Hears of each change on the topic's own thread, so it must only hand over. */
  public void watch(Runnable watcher) {
    watchers.add(watcher);
  }

  private void put(String node, SpecificRecord body) throws IOException, InterruptedException {
    String key = node + "/" + body.getSchema().getName();
    bus.send(codec.letter(Topics.FLEET, key, new FleetRecord(node, body)));
    progress.await(bus.ends(Topics.FLEET), Freshness.PATIENCE);
  }

  private void receive(Received received) throws IOException {
    try {
      fleet.apply(codec.decodeForeign(received.letter().value(), FleetRecord.class));
    } catch (Unreadable e) {
      LOG.warn("Passing over {}: {}", received.origin(), e.getMessage());
    }
    progress.passed(received);
    watchers.forEach(Runnable::run);
  }
}
