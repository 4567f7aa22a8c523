package dev.cordon.system.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.system.cluster.Daemon;
import dev.cordon.system.cluster.ObjectStore;
import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import tools.jackson.databind.JsonNode;

/** The fault test. {@code FAULT_RUNS} and {@code FAULT_SEED} set its length and its seed. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class UnderFaults extends OnATeam {
  private static final int RUNS = number("FAULT_RUNS", 12);
  private static final int SEED = number("FAULT_SEED", 1);

  /** The run's node died between its only edit and the checkpoint of it. */
  private static final String WENT_BACK = "unchanged: its edit went with its node";

  @Test
  @Order(1)
  void everyPromiseIsKept(@TempDir Path folder) throws Exception {
    Random random = new Random(SEED);
    List<Story> stories = Story.many("fault-", RUNS, random);
    Map<Story, JsonNode> runs;
    int copies;
    Ordeal ordeal = new Ordeal(team, world.remote(), world.ledger(), random);
    try (Echo echo = new Echo(team.superuser(), new Random(SEED))) {
      runs = ordeal.play(stories);
      copies = echo.sent();
    }
    Wait.until("the nodes have cleaned up", world.observer()::leftovers, List::isEmpty);

    Observed seen = world.observer().look("fault-");
    Map<String, Long> endings =
        runs.values().stream().collect(groupingBy(UnderFaults::ending, TreeMap::new, counting()));
    System.out.printf(
        "Seed %d: %s. %d records on the run log, %d sent twice in all, %d commands ran, %d answers.%n",
        SEED,
        endings,
        seen.log().values().stream().mapToInt(List::size).sum(),
        copies,
        seen.calls().size(),
        seen.ledger().answers.size());
    assertThat(Checker.broken(seen)).isEmpty();
    assertThat(seen.log()).hasSize(RUNS);
    assertThat(copies).isGreaterThan(RUNS);
    // Failing every run would keep those promises too.
    runs.forEach(UnderFaults::assertEndedAsMeantOrByItsNode);
    assertThat(endings.getOrDefault("delivered", 0L)).isGreaterThanOrEqualTo(RUNS / 4);
    seen.log().values().forEach(events -> assertOnlyStruckNodesWereLost(events, ordeal.outages()));

    String auditor = team.site().configOf(Team.AUDITOR).toString();
    for (Story story : stories.subList(0, 3)) {
      assertThat(team.cli().ok("audit", "replay", story.run(), "--kafka-config", auditor))
          .contains(runs.get(story).get("state").asString());
    }
    Path index = folder.resolve("index");
    team.cli().ok("evidence", "index", "-o", index.toString());
    Path keys = Files.writeString(folder.resolve("keys.pem"), team.cli().ok("evidence", "keys"));
    team.cli().ok("evidence", "verify-index", index.toString(), "--key", keys.toString());
  }

  @Test
  @Order(2)
  void everyLineOfEveryLogIsJsonAndHoldsNoSecret() throws IOException {
    List<String> secrets =
        new ArrayList<>(List.of(Files.readString(team.site().file("admin-token")).strip()));
    for (String server : List.of("kafka", "registry", "database", "s3")) {
      secrets.addAll(team.site().passwords(server).values());
    }
    for (String node : Team.NODES) {
      secrets.add(team.site().setting("gateway", "node-secrets." + node));
    }
    for (Daemon process : team.processes()) {
      List<String> lines = Files.readAllLines(process.log());
      assertThat(lines)
          .as(process.name())
          .isNotEmpty()
          .allSatisfy(
              line -> {
                assertThat(process.name())
                    .endsWith(Json.MAPPER.readTree(line).get("process").asString());
                assertThat(line).doesNotContain(secrets);
              });
    }
    assertThat(Files.readString(team.processes("a").get(1).log())).contains("\"run\":\"fault-");
  }

  /** Each promise is broken by hand, in the real world, and then that is looked at again. */
  @Test
  @Order(3)
  void theCheckerSeesEachBrokenPromise(@TempDir Path folder) throws Exception {
    Story kept = new Story("broken-1", Story.Kind.DRIVEN, false, true, Story.Ending.APPROVE, false);
    Story refused =
        new Story("broken-2", Story.Kind.DRIVEN, false, false, Story.Ending.REJECT, false);
    Ledger ledger = world.ledger();
    ledger.tasks.clear();
    ledger.answers.clear();
    for (Story story : List.of(kept, refused)) {
      new User(story, team, world.remote(), ledger).play();
    }
    Wait.until("the nodes have cleaned up", world.observer()::leftovers, List::isEmpty);
    Observed whole = world.observer().look("broken-");
    assertThat(Checker.broken(whole)).isEmpty();

    for (String call : List.of("broken-1/allowed", "broken-2/denied", "broken-2/asked")) {
      Programs.run(
          folder, "curl", "-fsS", "--noproxy", "*", world.witness().address() + "/" + call);
    }
    Repo copy = new Repo(Files.createDirectory(folder.resolve("copy")));
    copy.git("clone", "-q", world.remote().repo().toString(), ".");
    copy.commit("unseen", "by anyone\n");
    copy.git("push", "-qf", "origin", "HEAD:agent/broken-1", "HEAD:refs/heads/agent/broken-2");
    damageBundle(whole, "broken-1");
    admin.submit(Map.of("id", "broken-3", "repo", world.remote().url(), "agent", "external"));
    admin.exec("broken-3", "true");

    Set<String> broken = Checker.broken(world.observer().look("broken-"));
    String node = admin.run("broken-3").get("node").asString();
    assertThat(broken)
        .contains(
            "run twice: broken-1/allowed",
            "run without its decision: broken-2/denied",
            "run without its decision: broken-2/asked",
            "delivered twice: agent/broken-1",
            "delivered without its decision: agent/broken-1",
            "delivered without its decision: agent/broken-2",
            "not closed: broken-3",
            "left on a node: " + node + "/runs/broken-3")
        .anyMatch(line -> line.startsWith("left on a node: " + node + " runs "))
        .anyMatch(line -> line.startsWith("does not verify: broken-1"))
        .noneMatch(line -> line.startsWith("does not verify: broken-2") || line.contains(" lost:"));

    dropTheLog();
    assertThat(Checker.broken(world.observer().look("broken-")))
        .contains("task lost: broken-1", "decision lost: broken-1.change.1");
  }

  private void damageBundle(Observed seen, String run) {
    RunClosed closed =
        (RunClosed)
            seen.log().get(run).stream()
                .filter(event -> event.getBody() instanceof RunClosed)
                .findFirst()
                .orElseThrow()
                .getBody();
    String key = BadNode.key("blobs", closed.getBundle());
    try (S3Client s3 = team.store().admin()) {
      byte[] bytes =
          s3.getObjectAsBytes(it -> it.bucket(ObjectStore.BUCKET).key(key)).asByteArray();
      bytes[bytes.length / 2] ^= 1;
      s3.putObject(it -> it.bucket(ObjectStore.BUCKET).key(key), RequestBody.fromBytes(bytes));
    }
  }

  private void dropTheLog() throws Exception {
    try (Admin kafka = Admin.create(team.superuser())) {
      for (int partition = 0; partition < 4; partition++) {
        TopicPartition all = new TopicPartition(Topics.RUNS, partition);
        kafka.deleteRecords(Map.of(all, RecordsToDelete.beforeOffset(-1))).all().get();
      }
    }
  }

  /** Only a node's death may cost a run anything. Any other fault only delays it. */
  private static void assertEndedAsMeantOrByItsNode(Story story, JsonNode run) {
    String meant =
        story.kind() == Story.Kind.SCRIPTED && !story.grants()
            ? "failed: command_failed"
            : switch (story.ending()) {
              case APPROVE -> "delivered";
              case REJECT -> "rejected";
              case CANCEL -> "cancelled";
            };
    assertThat(ending(run))
        .as("%s: %s", story, run)
        .isIn(meant, "failed: node_lost", "failed: its command was lost", WENT_BACK);
  }

  /** A broker, a gateway or a database that is away must not make a healthy node look dead. */
  private static void assertOnlyStruckNodesWereLost(
      List<RunEvent> events, List<Ordeal.Outage> outages) {
    for (RunEvent event : events) {
      if (event.getBody() instanceof NodeLost lost) {
        assertThat(outages)
            .as("%s", event)
            .anyMatch(
                outage ->
                    outage.node().equals(lost.getNode())
                        && event.getAt().isAfter(outage.from())
                        && event.getAt().isBefore(outage.to()));
      }
    }
  }

  private static String ending(JsonNode run) {
    String state = run.get("state").asString();
    if (state.equals("unchanged") && run.get("warnings").toString().contains("from snapshot")) {
      return WENT_BACK;
    }
    if (!state.equals("failed")) {
      return state;
    }
    return run.at("/failure/message").asString().contains("`: lost")
        ? "failed: its command was lost"
        : "failed: " + run.at("/failure/cause").asString();
  }

  private static int number(String variable, int otherwise) {
    return Integer.parseInt(Objects.requireNonNullElse(System.getenv(variable), "" + otherwise));
  }
}
