package dev.cordon.gateway.schedule;

import dev.cordon.gateway.fleet.Fleet;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.FleetRecord;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.NodeOrder;
import dev.cordon.schemas.avro.NodeStatus;
import dev.cordon.schemas.avro.Pulse;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.WorkspaceTerms;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Story;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Runs, nodes and a clock, with the queues of two gateway replicas over them. */
final class World {
  static final Duration TIMEOUT = Duration.ofMinutes(2);

  final Fleet fleet;
  final Map<RunId, Story> stories = new LinkedHashMap<>();
  final List<RunQueue> replicas;
  Quotas quotas = Quotas.DEFAULT;
  private Instant now = Story.START.plusSeconds(1);
  private int submitted;

  World(String... nodes) {
    fleet = new Fleet(Set.of(nodes), TIMEOUT, InstantSource.fixed(Story.START));
    // The second holds the same runs in another order, as another process would.
    Comparator<Run> other = Comparator.comparing(run -> Digest.of(run.id().value()).hex());
    replicas =
        List.of(
            new RunQueue(this::open, fleet, () -> quotas, Story.START),
            new RunQueue(
                () -> open().stream().sorted(other).toList(), fleet, () -> quotas, Story.START));
  }

  List<Run> open() {
    return stories.values().stream().map(Story::run).toList();
  }

  Story story(RunId id) {
    return Objects.requireNonNull(stories.get(id));
  }

  World node(String name, int capacity, String... runtimes) {
    return node(name, Duration.ZERO, capacity, runtimes);
  }

  World node(String name, Duration silence, int capacity, String... runtimes) {
    Heartbeat heartbeat =
        new Heartbeat(now, List.of(runtimes), Map.of("gvisor", "Install it."), capacity);
    Pulse pulse = new Pulse(now, silence.toMillis());
    fleet.apply(new FleetRecord(name, new NodeStatus(heartbeat, pulse, pulse, null)));
    return this;
  }

  void order(String node, NodeMode mode) {
    fleet.apply(new FleetRecord(node, new NodeOrder(mode, "admin", now)));
  }

  RunId submit(String submitter, String runtime) {
    return submit(submitter, runtime, TaskAccepted.newBuilder());
  }

  RunId submit(String submitter, String runtime, TaskAccepted.Builder accepted) {
    now = now.plusSeconds(1);
    accepted.setTask(Task.newBuilder().setAgent("external").build()).setTaskDigest("digest");
    Story story = new Story("r" + ++submitted, accepted.build(), submitter, now);
    story.admitted(WorkspaceTerms.newBuilder(), SandboxTerms.newBuilder().setRuntime(runtime));
    stories.put(story.run().id(), story);
    return story.run().id();
  }

  Map<RunId, Placement.Step> plan() {
    return replicas.get(0).plan();
  }

  void assign(RunId id, String node) {
    now = now.plusSeconds(1);
    Story story = story(id);
    RunEvent event = Events.next(story.run(), new RunAssigned(node), "gateway", now);
    story.then(event);
    replicas.forEach(replica -> replica.folded(event, new Outcome.Accepted(story.run())));
  }

  /** Carries out the plan, and returns the runs that it placed. */
  List<RunId> place() {
    List<RunId> placed = new ArrayList<>();
    plan()
        .forEach(
            (id, step) -> {
              if (step instanceof Placement.Assign assign) {
                assign(id, assign.node());
                placed.add(id);
              }
            });
    return placed;
  }

  /** A closed run leaves the fold, with all that it could say of whose turn it was. */
  void close(RunId id) {
    stories.remove(id);
  }
}
