package dev.cordon.gateway.fleet;

import dev.cordon.platform.document.Durations;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.NodeStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One node, as the fleet's topic has it.
 *
 * @param timeout the silence after which it is dead
 */
public record FleetNode(
    String name, NodeStatus status, NodeMode mode, Duration timeout, Instant now) {
  /** A node whose topic has not been read for this long is not dead, but could not start a run. */
  private static final Duration UNREAD = Duration.ofMinutes(1);

  /** The silence after which a node is given no new run. */
  private static final Duration DOUBT = Duration.ofSeconds(5);

  /** Whether a node answers. */
  public enum Health {
    up,
    /** It has missed heartbeats, or has sent none yet. Its runs wait for it. */
    silent,
    dead
  }

  public Health health() {
    if (silence().compareTo(timeout) >= 0) {
      return Health.dead;
    }
    boolean heard = heardAt().filter(now.minus(UNREAD)::isBefore).isPresent();
    return heard && silence().compareTo(DOUBT) < 0 ? Health.up : Health.silent;
  }

  public boolean takesRuns() {
    return mode == NodeMode.active && health() == Health.up;
  }

  /** Why the node's runs are given up, if they are. */
  public Optional<String> loss() {
    if (mode == NodeMode.evicted) {
      return Optional.of("an admin evicted it");
    }
    if (health() != Health.dead) {
      return Optional.empty();
    }
    String time = Durations.format(timeout);
    if (status.getExecutor().getSilenceMs() < silence().toMillis() - DOUBT.toMillis() / 2) {
      return Optional.of("its workspace service was silent for " + time);
    }
    return Optional.of("its executor was silent for " + time);
  }

  public int capacity() {
    return status.getHeartbeat().map(Heartbeat::getCapacity).orElse(0);
  }

  public List<String> runtimes() {
    return status.getHeartbeat().map(Heartbeat::getRuntimes).orElse(List.of());
  }

  /** When its executor was last heard from, by the gateway's clock. */
  public Optional<Instant> heardAt() {
    return status.getExecutor().getHeardAt();
  }

  private Duration silence() {
    return Duration.ofMillis(
        Math.max(status.getExecutor().getSilenceMs(), status.getWorkspace().getSilenceMs()));
  }
}
