package dev.cordon.gateway.fleet;

import dev.cordon.platform.report.Heartbeats;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeStatus;
import dev.cordon.schemas.avro.Pulse;
import dev.cordon.schemas.avro.RollCall;
import dev.cordon.schemas.avro.WorkspaceHeartbeat;
import dev.cordon.schemas.run.RunId;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How a node's status follows from the records on its topic. Silence is not measured on a clock,
 * but counted in the gateway's own roll calls on that topic. So time in which the gateway was down,
 * was behind, or could not write there either, counts against no node.
 */
public final class Pulses {
  /** Of a node that has never been heard from. */
  static final NodeStatus UNHEARD =
      new NodeStatus(null, new Pulse(null, 0L), new Pulse(null, 0L), null);

  static final Duration CALL_PERIOD = Duration.ofSeconds(1);

  /** The most that one roll call counts for, however long ago the one before it was. */
  private static final Duration LONGEST_CALL = CALL_PERIOD.multipliedBy(2);

  /** Whatever comes faster than this is passed over, so a node cannot flood the fleet's topic. */
  private static final Duration SOONEST = Duration.ofMillis(500);

  private static final int MAX_RUNTIMES = 16;
  private static final int MAX_CAPACITY = 9999;

  private Pulses() {}

  /**
   * The status after a heartbeat of either service, or a roll call, that is read at {@code now}.
   */
  public static NodeStatus after(NodeStatus before, Object report, Instant now) {
    Instant at = now.truncatedTo(ChronoUnit.MILLIS);
    NodeStatus.Builder next = NodeStatus.newBuilder(before);
    if (report instanceof Heartbeat heartbeat && isNews(before.getExecutor(), at)) {
      next.setHeartbeat(bounded(heartbeat)).setExecutorBuilder(heard(at));
    } else if (report instanceof WorkspaceHeartbeat && isNews(before.getWorkspace(), at)) {
      next.setWorkspaceBuilder(heard(at));
    } else if (report instanceof RollCall call) {
      return called(before, earlier(call.getAt(), at), at);
    }
    return next.build();
  }

  /** Whether a service has missed a heartbeat, and is not yet known to be dead. */
  static boolean wantsRollCall(NodeStatus status, Duration timeout, Instant now) {
    return Stream.of(status.getExecutor(), status.getWorkspace())
        .filter(pulse -> pulse.getSilenceMs() < timeout.toMillis())
        .anyMatch(pulse -> !isWithin(Heartbeats.PERIOD.multipliedBy(2), pulse, now));
  }

  private static NodeStatus called(NodeStatus before, Instant sent, Instant now) {
    // A last call that lies in the future, as after a clock was set back, is as good as none.
    Duration since =
        before
            .getCalledAt()
            .filter(last -> !last.isAfter(now))
            .map(last -> Duration.between(last, sent))
            .orElse(LONGEST_CALL);
    if (since.compareTo(SOONEST) < 0) {
      return before;
    }
    long millis = since.compareTo(LONGEST_CALL) < 0 ? since.toMillis() : LONGEST_CALL.toMillis();
    return new NodeStatus(
        before.getHeartbeat().orElse(null),
        missed(before.getExecutor(), millis),
        missed(before.getWorkspace(), millis),
        sent);
  }

  private static Pulse missed(Pulse pulse, long millis) {
    return new Pulse(pulse.getHeardAt().orElse(null), pulse.getSilenceMs() + millis);
  }

  private static Pulse.Builder heard(Instant at) {
    return Pulse.newBuilder().setHeardAt(at);
  }

  private static boolean isNews(Pulse pulse, Instant now) {
    return pulse.getSilenceMs() > 0 || !isWithin(SOONEST, pulse, now);
  }

  private static boolean isWithin(Duration time, Pulse pulse, Instant now) {
    return pulse
        .getHeardAt()
        .filter(heard -> Duration.between(heard, now).abs().compareTo(time) < 0)
        .isPresent();
  }

  private static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }

  /** All that a node says of itself is kept in memory and shown, so none of it may be large. */
  private static Heartbeat bounded(Heartbeat said) {
    Map<String, String> unavailable = new TreeMap<>();
    said.getUnavailable().entrySet().stream()
        .filter(entry -> RunId.isValid(entry.getKey()))
        .limit(MAX_RUNTIMES)
        .forEach(entry -> unavailable.put(entry.getKey(), Excerpt.of(entry.getValue(), 2000)));
    return new Heartbeat(
        said.getAt(),
        said.getRuntimes().stream().filter(RunId::isValid).limit(MAX_RUNTIMES).toList(),
        unavailable,
        Math.max(0, Math.min(said.getCapacity(), MAX_CAPACITY)));
  }
}
