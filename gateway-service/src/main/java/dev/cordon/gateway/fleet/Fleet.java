package dev.cordon.gateway.fleet;

import dev.cordon.schemas.avro.FleetRecord;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.NodeOrder;
import dev.cordon.schemas.avro.NodeStatus;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The nodes, as a fold of {@code cordon.fleet}. */
public final class Fleet {
  private final List<String> names;
  private final Duration timeout;
  private final InstantSource clock;
  private final Map<String, NodeStatus> statuses = new ConcurrentHashMap<>();
  private final Map<String, NodeMode> modes = new ConcurrentHashMap<>();

  /**
   * A fleet of which nothing has been heard yet.
   *
   * @param names the nodes in the gateway's settings
   * @param timeout the silence after which a node is dead
   */
  public Fleet(Set<String> names, Duration timeout, InstantSource clock) {
    this.clock = clock;
    this.names = names.stream().sorted().toList();
    this.timeout = timeout;
  }

  public void apply(FleetRecord record) {
    if (record.getBody() instanceof NodeStatus status) {
      statuses.put(record.getNode(), status);
    } else if (record.getBody() instanceof NodeOrder order) {
      modes.put(record.getNode(), order.getMode());
    }
  }

  /** The nodes in the gateway's settings, by name. */
  public List<FleetNode> nodes() {
    return names.stream().map(this::node).toList();
  }

  /** Any node, even one that has left the settings while it had runs. */
  public FleetNode node(String name) {
    return new FleetNode(
        name,
        statuses.getOrDefault(name, Pulses.UNHEARD),
        modes.getOrDefault(name, NodeMode.active),
        timeout,
        clock.instant());
  }
}
