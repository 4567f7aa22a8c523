package dev.cordon.gateway.schedule;

import dev.cordon.gateway.fleet.FleetNode;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who goes where, and who waits: a pure function of the open runs, the nodes and the quotas.
 *
 * <p>Each submitter has a lane for each runtime. The lane with the fewest active runs goes first,
 * and of equals the one that has waited longest for a turn. So a long queue holds up only its own
 * submitter, and a run that cannot be placed holds up nobody.
 */
public final class Placement {
  /** What is to become of a run that awaits a node. */
  public sealed interface Step {}

  record Assign(String node) implements Step {}

  record Fail(Failure failure) implements Step {}

  /**
   * A run's place in the queue, and why it is there.
   *
   * @param place its turn among all that wait, from 1
   * @param reason a word for programs
   */
  public record Wait(int place, String reason, String message) implements Step {}

  record Lane(String submitter, String runtime) {
    static Lane of(Run run) {
      return new Lane(Quotas.payer(run), run.terms().getSandbox().getRuntime());
    }
  }

  private record Turn(Run run, int ahead, Instant since) {}

  /** A clean room is the end of work that has begun, so it goes before new work in its lane. */
  private static final Comparator<Run> IN_A_LANE =
      Comparator.comparing((Run run) -> run.accepted().getValidates().isEmpty())
          .thenComparing(Run::createdAt)
          .thenComparing(run -> run.id().value());

  private final List<FleetNode> nodes;
  private final Quotas quotas;
  private final Instant startedAt;
  private final Map<String, Integer> usedOfNode = new HashMap<>();
  private final Map<String, Integer> activeOfSubmitter = new HashMap<>();
  private final Map<Lane, Integer> activeOfLane = new HashMap<>();
  private int waiting;

  private Placement(List<FleetNode> nodes, Quotas quotas, Instant startedAt) {
    this.nodes = nodes;
    this.quotas = quotas;
    this.startedAt = startedAt;
  }

  /**
   * A step for each run that awaits a node, in the order of their turns.
   *
   * @param served when each lane last had a run assigned
   * @param startedAt heartbeats from before this may be out of date, so no run fails on their word
   */
  static Map<RunId, Step> plan(
      Collection<Run> open,
      List<FleetNode> nodes,
      Quotas quotas,
      Map<Lane, Instant> served,
      Instant startedAt) {
    Placement placement = new Placement(nodes, quotas, startedAt);
    open.forEach(placement::count);
    Map<RunId, Step> steps = new LinkedHashMap<>();
    for (Turn turn : placement.turns(open, served)) {
      steps.put(turn.run().id(), placement.place(turn.run()));
    }
    return steps;
  }

  private void count(Run run) {
    run.node().ifPresent(node -> usedOfNode.merge(node, Load.slots(run, node), Integer::sum));
    if (Load.isActive(run)) {
      activeOfSubmitter.merge(Quotas.payer(run), 1, Integer::sum);
      activeOfLane.merge(Lane.of(run), 1, Integer::sum);
    }
  }

  private List<Turn> turns(Collection<Run> open, Map<Lane, Instant> served) {
    Map<Lane, List<Run>> lanes =
        open.stream()
            .filter(Run::awaitsNode)
            .sorted(IN_A_LANE)
            .collect(Collectors.groupingBy(Lane::of));
    List<Turn> turns = new ArrayList<>();
    lanes.forEach(
        (lane, queue) -> {
          Instant came = queue.get(0).createdAt();
          Instant last = served.getOrDefault(lane, came);
          int ahead = activeOfLane.getOrDefault(lane, 0);
          for (Run run : queue) {
            turns.add(new Turn(run, ahead++, last.isAfter(came) ? last : came));
          }
        });
    turns.sort(
        Comparator.comparingInt(Turn::ahead)
            .thenComparing(Turn::since)
            .thenComparing(Turn::run, IN_A_LANE));
    return turns;
  }

  private Step place(Run run) {
    Lane lane = Lane.of(run);
    Optional<String> wanted = run.keeping().wantedNode();
    List<FleetNode> asked =
        nodes.stream().filter(node -> wanted.map(node.name()::equals).orElse(true)).toList();
    List<FleetNode> able =
        asked.stream().filter(node -> node.runtimes().contains(lane.runtime())).toList();
    if (able.isEmpty() && lacksForCertain(asked)) {
      return unavailable(lane.runtime(), asked);
    }
    int quota = quotas.of(lane.submitter()).active();
    if (activeOfSubmitter.getOrDefault(lane.submitter(), 0) >= quota) {
      return waits(
          "quota", lane.submitter() + " is at the quota of active runs, which is " + quota);
    }
    String which = wanted.map("node "::concat).orElse("every node that can run " + lane.runtime());
    if (able.stream().noneMatch(FleetNode::takesRuns)) {
      return asked.stream().anyMatch(node -> node.loss().isEmpty() && !isFresh(node))
          ? waits("starting", "the gateway has yet to hear from a node")
          : waits("no_node", which + " is down or draining");
    }
    // By use and not by free room, so that a node gains nothing by claiming to have plenty.
    Optional<FleetNode> chosen =
        able.stream()
            .filter(node -> node.takesRuns() && used(node) < node.capacity())
            .min(
                Comparator.comparingInt(this::used)
                    .thenComparing(node -> Digest.of(run.id() + "/" + node.name()).hex()));
    if (chosen.isEmpty()) {
      return waits("no_room", which + " is full");
    }
    usedOfNode.merge(chosen.get().name(), 1, Integer::sum);
    activeOfSubmitter.merge(lane.submitter(), 1, Integer::sum);
    return new Assign(chosen.get().name());
  }

  /** Whether some node is alive, and none that might yet have the runtime is still to be heard. */
  private boolean lacksForCertain(List<FleetNode> asked) {
    List<FleetNode> alive = asked.stream().filter(node -> node.loss().isEmpty()).toList();
    return !alive.isEmpty() && alive.stream().allMatch(this::isFresh);
  }

  private boolean isFresh(FleetNode node) {
    return node.heardAt().filter(startedAt::isBefore).isPresent();
  }

  private static Fail unavailable(String runtime, List<FleetNode> asked) {
    String why =
        asked.stream()
            .flatMap(node -> node.status().getHeartbeat().stream())
            .flatMap(heartbeat -> Stream.ofNullable(heartbeat.getUnavailable().get(runtime)))
            .findFirst()
            .orElse("Run `cordon doctor` on a node.");
    return new Fail(new Failure("runtime_unavailable", "no node can run " + runtime + ". " + why));
  }

  private int used(FleetNode node) {
    return usedOfNode.getOrDefault(node.name(), 0);
  }

  private Wait waits(String reason, String message) {
    return new Wait(++waiting, reason, message);
  }
}
