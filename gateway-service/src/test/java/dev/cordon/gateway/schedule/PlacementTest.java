package dev.cordon.gateway.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.gateway.fleet.FleetNode;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Story;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final String BWRAP = "bubblewrap";
  private static final List<String> SUBMITTERS = List.of("ann", "bob", "cy", "di");

  @Test
  void runsSpreadByUseHoweverMuchRoomANodeClaims() {
    World world = new World("n1", "n2").node("n1", 2, BWRAP).node("n2", 9999, BWRAP);
    IntStream.range(0, 4).forEach(unused -> world.submit("ann", BWRAP));

    world.place();

    assertThat(world.open())
        .map(run -> run.node().orElseThrow())
        .containsExactlyInAnyOrder("n1", "n1", "n2", "n2");
  }

  @Test
  void submittersTakeTurnsAndEachRunKnowsItsPlace() {
    World world = new World("n1").node("n1", 1, BWRAP);
    RunId first = world.submit("ann", BWRAP);
    world.place();
    RunId second = world.submit("ann", BWRAP);
    RunId third = world.submit("ann", BWRAP);
    RunId bobs = world.submit("bob", BWRAP);

    assertThat(world.plan().keySet()).containsExactly(bobs, second, third);
    assertThat(world.plan().get(third))
        .isEqualTo(new Placement.Wait(3, "no_room", "every node that can run bubblewrap is full"));
    world.close(first);
    assertThat(world.place()).hasSize(1);
  }

  @Test
  void aRunThatCannotBePlacedHoldsUpNobody() {
    World world = new World("n1", "n2").node("n1", 2, BWRAP).node("n2", 2, "docker");
    world.order("n2", NodeMode.draining);
    world.quotas = new Quotas(Quotas.DEFAULT.usual(), Map.of("bob", new Quotas.Quota(0, 9)));
    RunId drained = world.submit("ann", "docker");
    RunId overQuota = world.submit("bob", BWRAP);
    RunId free = world.submit("ann", BWRAP);

    assertThat(world.place()).containsExactly(free);
    assertThat(reason(world, drained)).isEqualTo("no_node");
    assertThat(reason(world, overQuota)).isEqualTo("quota");
  }

  @Test
  void aRunFailsForItsRuntimeOnlyWhenNoNodeCouldYetHaveIt() {
    World world = new World("n1", "n2").node("n1", 1, BWRAP);
    RunId id = world.submit("ann", "gvisor");
    assertThat(reason(world, id)).isEqualTo("starting");

    world.node("n2", World.TIMEOUT, 1, "gvisor");
    assertThat(reason(world, id)).isEqualTo("no_node");

    world.node("n2", 1, BWRAP);
    assertThat(world.plan().get(id))
        .isEqualTo(
            new Placement.Fail(
                new Failure("runtime_unavailable", "no node can run gvisor. Install it.")));
  }

  @Test
  void aRunInReviewHoldsItsFilesButNoSlotUntilItIsPreviewedOrSentBack() {
    Story story = Story.external();
    assertThat(Load.slots(story.run(), "n1")).isEqualTo(1);

    assertThat(Load.slots(story.inReview().run(), "n1")).isZero();
    assertThat(Load.isHeld(story.run(), "n1")).isTrue();

    story.then(
        PreviewOpened.newBuilder()
            .setPreview("p")
            .setPort(3000)
            .setSecretDigest("d")
            .setExpiresAt(story.now().plusSeconds(60))
            .setTree(Story.TREE)
            .build(),
        "reviewer");
    assertThat(Load.slots(story.run(), "n1")).isEqualTo(1);
    story.then(Story.verdict("r.change.1", ApprovalOutcome.changes_requested), "reviewer");
    assertThat(Load.slots(story.run(), "n1")).isEqualTo(2);
  }

  @Test
  void aCleanRoomGoesFirstInTheLaneOfTheRunThatItValidates() {
    World world = new World("n1").node("n1", 1, BWRAP);
    RunId earlier = world.submit("ann", BWRAP);
    Validated validated =
        Validated.newBuilder()
            .setRun("r")
            .setNumber(1)
            .setPolicy(Story.BLOB)
            .setAuthors(List.of("ann"))
            .build();
    RunId room =
        world.submit("service:review", BWRAP, TaskAccepted.newBuilder().setValidates(validated));

    assertThat(world.plan().keySet()).containsExactly(room, earlier);
  }

  /** A leader is replaced in mid-plan, while runs come and go and nodes are drained. */
  @Property(tries = 60, seed = "1")
  void noNodeOrQuotaIsEverOverfilledAndNoRoomIsLeftUnused(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World("n1", "n2", "n3");
    world
        .node("n1", 1 + random.nextInt(3), BWRAP)
        .node("n2", 1 + random.nextInt(3), BWRAP, "docker");
    world.node("n3", random.nextInt(3), "docker");
    int quota = 1 + random.nextInt(3);
    world.quotas = new Quotas(new Quotas.Quota(quota, 1000), Map.of());
    Deque<Map.Entry<RunId, Placement.Step>> underWay = new ArrayDeque<>();

    for (int step = 0; step < 120; step++) {
      switch (random.nextInt(8)) {
        case 0, 1 -> world.submit(any(SUBMITTERS, random), any(List.of(BWRAP, "docker"), random));
        case 2 -> closeOne(world, random);
        case 3 ->
            world.order(
                "n" + (1 + random.nextInt(3)),
                any(List.of(NodeMode.active, NodeMode.draining), random));
        case 4 -> {
          assertThat(List.copyOf(world.replicas.get(1).plan().entrySet()))
              .isEqualTo(List.copyOf(world.plan().entrySet()));
          underWay = new ArrayDeque<>(any(world.replicas, random).plan().entrySet());
        }
        default -> {
          Map.Entry<RunId, Placement.Step> next = underWay.poll();
          if (next != null && next.getValue() instanceof Placement.Assign assign) {
            world.assign(next.getKey(), assign.node());
          }
        }
      }
      for (FleetNode node : world.fleet.nodes()) {
        assertThat(on(world, node))
            .hasSizeLessThanOrEqualTo(node.capacity())
            .allMatch(run -> node.runtimes().contains(run.terms().getSandbox().getRuntime()));
      }
      SUBMITTERS.forEach(name -> assertThat(active(world, name)).isLessThanOrEqualTo(quota));
    }

    world.place();
    for (Run run : world.open().stream().filter(Run::awaitsNode).toList()) {
      String runtime = run.terms().getSandbox().getRuntime();
      boolean room =
          world.fleet.nodes().stream()
              .filter(node -> node.takesRuns() && node.runtimes().contains(runtime))
              .anyMatch(node -> on(world, node).size() < node.capacity());
      assertThat(room && active(world, run.submitter()) < quota).isFalse();
    }
  }

  /** One submitter has a long queue from the start, and keeps adding to it. */
  @Property(tries = 60, seed = "1")
  void aSubmitterWithNothingRunningWaitsOneTurnOfEachOtherAtMost(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World("n1").node("n1", 1 + random.nextInt(3), BWRAP);
    IntStream.range(0, 20).forEach(unused -> world.submit("ann", BWRAP));
    Map<String, Integer> passedOver = new HashMap<>();

    for (int step = 0; step < 60; step++) {
      world.submit(random.nextBoolean() ? "ann" : any(SUBMITTERS, random), BWRAP);
      closeOne(world, random);
      for (RunId placed : world.place()) {
        passedOver.remove(world.story(placed).run().submitter());
        world.open().stream()
            .filter(Run::awaitsNode)
            .map(Run::submitter)
            .distinct()
            .filter(name -> active(world, name) == 0)
            .forEach(name -> passedOver.merge(name, 1, Integer::sum));
      }
      assertThat(passedOver.values()).allMatch(times -> times < SUBMITTERS.size());
    }
  }

  private static void closeOne(World world, Random random) {
    List<Run> placed = world.open().stream().filter(run -> run.node().isPresent()).toList();
    if (!placed.isEmpty()) {
      world.close(any(placed, random).id());
    }
  }

  private static List<Run> on(World world, FleetNode node) {
    return world.open().stream().filter(run -> run.isOn(node.name())).toList();
  }

  private static long active(World world, String submitter) {
    return world.open().stream()
        .filter(run -> run.submitter().equals(submitter) && run.node().isPresent())
        .count();
  }

  private static String reason(World world, RunId id) {
    return Objects.requireNonNull(world.replicas.get(0).waiting().get(id)).reason();
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
