package dev.cordon.system.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Questions about the past. The server is this class's own, since its tables get destroyed. */
class AuditIT {
  @TempDir static Path folder;
  private static Server server;
  private static Api api;
  private static Cli cli;
  private static Map<String, Object> policy;

  @BeforeAll
  static void makeHistory() throws IOException {
    server = new Server(folder.resolve("home"));
    api = server.api();
    cli = new Cli(Map.of("CORDON_HOME", server.home().toString()));
    policy = Past.busy(server, folder.resolve("repo"));
    Past.failures(api);
    Past.answered(api);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aReplayFromTheTopicsGivesTheEventsThatTheApiGivesAndWritesNothing() throws Exception {
    Path config =
        file(
            "auditor.properties",
            "bootstrap.servers=%s\nschema.registry.url=%s\ngroup.id=auditors\nenable.auto.commit=true\n"
                .formatted(server.kafka().brokers(), server.kafka().registry()));
    Map<TopicPartition, Long> before = ends();

    // As a process of its own, with no server's home and no token.
    JsonNode replay =
        Json.MAPPER.readTree(
            Programs.run(
                folder,
                Stream.concat(
                        Stream.of("env", "CORDON_HOME=" + folder.resolve("nobody")),
                        Checkout.java(
                            "-jar",
                            Checkout.ROOT + "/cli/target/cordon-cli.jar",
                            "audit",
                            "replay",
                            "busy",
                            "--json",
                            "--kafka-config",
                            config.toString())
                            .stream())
                    .toArray(String[]::new)));

    assertThat(replay.get("items").valueStream().filter(line -> line.has("seq")))
        .containsExactlyElementsOf(api.events("busy"));
    assertThat(replay.get("items").findValuesAsString("type"))
        .contains("OutputChunk", "Trace", "TrafficChunk");
    assertThat(replay.get("gaps").asInt()).isZero();
    assertThat(ends()).isEqualTo(before);
    assertThat(folder.resolve("nobody")).doesNotExist();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", server.kafka().brokers()))) {
      assertThat(admin.listGroups().all().get())
          .extracting(GroupListing::groupId)
          .doesNotContain("auditors");
    }
  }

  @Test
  void aBundleGivesTheSameTimelineButForItsClosing() {
    String bundle = folder.resolve("busy.tar.gz").toString();
    cli.ok("evidence", "export", "busy", "-o", bundle);
    Cli offline = new Cli(Map.of("CORDON_HOME", folder.resolve("nobody").toString()));

    assertThat(json(offline, "audit", "replay", "--bundle", bundle).get("items"))
        .containsExactlyElementsOf(
            json(cli, "audit", "replay", "busy")
                .get("items")
                .valueStream()
                .filter(
                    line ->
                        !line.has("refused") && !line.get("type").asString().equals("RunClosed"))
                .toList());
    assertThat(offline.ok("audit", "replay", "--bundle", bundle))
        .contains("| plain \\e[31mred", "| oops", "host=docs.test", "Run busy is delivered")
        .doesNotContain("\033", "a-fixture-token");
    assertThat(offline.run("audit", "replay", "idle", "--bundle", bundle).exits(2).err())
        .contains("the bundle of run busy");
  }

  @Test
  void aProposalThatWasRefusedIsShownAndChangesNothing() {
    PlainKafka kafka = server.kafka();
    RunEvent first = kafka.read(Topics.RUNS, "mute", RunEvent.class).get(0);
    kafka.send(Topics.RUNS, "mute", kafka.framed(Topics.RUNS, first));

    List<JsonNode> lines = json(cli, "audit", "replay", "mute").get("items").valueStream().toList();
    assertThat(lines.get(lines.size() - 1).get("refused").asString())
        .isEqualTo("the run exists already");

    assertThat(json(cli, "audit", "replay").get("items"))
        .hasSameSizeAs(api.get("/v1/runs").json().get("items"))
        .allSatisfy(
            run -> {
              String id = run.get("run").asString();
              assertThat(run.get("state")).isEqualTo(api.run(id).get("state"));
              assertThat(run.get("events").asInt()).isEqualTo(api.events(id).size());
            });
  }

  @ParameterizedTest
  @CsvSource({
    "--package, tiny_lib, pip:tiny-lib@1.0",
    "--package, pip:Tiny.Lib@1.*, pip:tiny-lib@1.0",
    "--package, tiny-lib@2.0,",
    "--package, npm:tiny-lib,",
    "--host, DOCS.test, docs.test",
    "--host, other.test,",
    "--secret, FIXTURE, FIXTURE",
    "--path, src, src/deep/a.txt",
    "--path, /workspace/project/src/**/*.txt, src/deep/a.txt",
    "--path, sr,",
    "--approved-by, adm*, admin",
    "--approved-by, someone-else,"
  })
  void aSearchFindsWhatARunDidAndNothingElse(
      String option, String pattern, @Nullable String match) {
    JsonNode hits =
        json(cli, "audit", "search", option, pattern, "--state", "delivered").get("items");

    assertThat(
            hits.valueStream()
                .map(hit -> hit.get("run").asString() + " " + hit.get("match").asString())
                .distinct())
        .containsExactlyElementsOf(Stream.ofNullable(match).map("busy "::concat).toList());
    assertThat(hits).allMatch(hit -> hit.get("event").asInt() > 1);
  }

  @Test
  void aSearchPagesJoinsCriteriaAndPrintsCsv() {
    JsonNode first = api.get("/v1/audit/search?approved_by=admin&limit=1").expect(200).json();
    JsonNode rest =
        api.get("/v1/audit/search?approved_by=admin&after=" + first.get("next").asString()).json();
    assertThat(first.findValuesAsString("run")).containsOnly("answered-2");
    assertThat(rest.findValuesAsString("run")).containsOnly("answered-1", "busy");

    assertThat(json(cli, "audit", "search", "--path", "a.txt").findValuesAsString("run"))
        .contains("busy", "failing");
    assertThat(
            json(cli, "audit", "search", "--path", "a.txt", "--host", "*.test")
                .findValuesAsString("run"))
        .containsOnly("busy");
    assertThat(cli.ok("audit", "search", "--path", "=cmd.txt", "--format", "csv"))
        .startsWith("run,created_at,")
        .contains(",\"'=cmd.txt\",");
    assertThat(cli.ok("audit", "search", "--until", "2000-01-01")).contains("No run matches");
    assertThat(api.get("/v1/audit/search?hosts=x").problem(400)).contains("host");
    assertThat(cli.run("audit", "search", "--since", "yesterday").exits(2).err()).contains("30d");
  }

  @Test
  void aComparisonNamesEachCauseAndTheEventsThatShowIt() {
    JsonNode comparison = json(cli, "audit", "compare");

    List<String> found = new ArrayList<>();
    for (JsonNode failed : comparison.get("failures")) {
      for (JsonNode cause : failed.get("causes")) {
        String line = failed.get("run").asString() + " " + cause.get("cause").asString();
        for (JsonNode event : cause.get("events")) {
          line +=
              " " + api.eventTypes(event.get("run").asString()).get(event.get("seq").asInt() - 1);
        }
        found.add(line);
      }
    }
    assertThat(found)
        .containsExactlyInAnyOrder(
            "missing missing_dependency CommandEnded",
            "denied denied_action CommandRequested ActionDecided",
            "slow timeout_or_limit CommandEnded",
            "mute unknown",
            "failing failing_check CommandEnded",
            "flaky flaky_check CommandEnded CommandEnded",
            "fickle flaky_check CommandEnded CommandEnded",
            "idle no_change ChangeRecorded");
    JsonNode external = comparison.at("/agents/1");
    assertThat(external.get("outcomes").toString()).isEqualTo("{\"cancelled\":2,\"delivered\":1}");
    assertThat(external.get("approvals").asInt()).isEqualTo(5);
    assertThat(external.get("median_worked_ms").asLong()).isPositive();
    assertThat(cli.ok("audit", "compare"))
        .contains("2 flaky check", "no-such-tool: command not found");
  }

  @Test
  void underItsOwnPolicyNoDecisionOfAnyRunChanges() throws IOException {
    JsonNode own = json(cli, "policy", "replay");
    JsonNode given = replayUnder(policy);

    assertThat(own.get("runs").asInt()).isEqualTo(12);
    assertThat(given.get("decided").asInt())
        .isGreaterThan(Collections.frequency(api.eventTypes("busy"), "ActionDecided"));
    assertThat(List.of(own, given))
        .allSatisfy(
            replay -> {
              assertThat(replay.get("changed")).isEmpty();
              assertThat(replay.get("unsure")).isEmpty();
            });
  }

  @Test
  void aDraftIsTriedOnEveryKindOfActionWithTheNewlyAllowedFirst() throws IOException {
    Map<String, Object> draft = new HashMap<>(policy);
    draft.remove("secrets");
    draft.put("commands", Map.of("default", "auto_allow", "deny", "uname"));
    draft.put(
        "network",
        Map.of("allow", List.of("other.test", Map.of("host", "docs.test", "paths", "/a"))));
    draft.put(
        "packages",
        Map.of(
            "deny",
            "tiny-lib",
            "registries",
            ((Map<?, ?>) policy.get("packages")).get("registries")));
    draft.put("workspace", Map.of("readonly_paths", "src"));
    Map<TopicPartition, Long> before = ends();

    List<String> changed =
        replayUnder(draft)
            .get("changed")
            .valueStream()
            .map(
                each ->
                    Stream.of("was", "now", "kind", "action")
                        .map(key -> each.get(key).asString())
                        .collect(Collectors.joining(" ")))
            .toList();

    // Some builds of pip ask uname for the system's name.
    assertThat(changed)
        .filteredOn(line -> !line.endsWith("uname -rs"))
        .containsExactly(
            "deny allow program whoami",
            "deny allow command whoami",
            "deny allow connection other.test",
            "ask allow command date -u",
            "allow deny secret FIXTURE",
            "allow deny program uname -s",
            "allow deny connection GET docs.test/b",
            "allow deny package pip:tiny-lib@1.0",
            "ask deny change the change of round 1, to 2 files");
    assertThat(ends()).isEqualTo(before);
  }

  @Test
  void aSuggestionIsADiffThatSettlesWhatWasAnsweredAndNoMore() throws IOException {
    String source =
        "# Ours.\ncommands:\n  default: auto_allow\n  require_approval:\n    - date  # clocks\n";
    Path file = file("team.yaml", source);
    JsonNode proposal =
        api.post("/v1/policies/suggest?name=team.yaml&min_runs=2", source).expect(200).json();

    assertThat(proposal.get("suggestions"))
        .extracting(
            each ->
                each.get("action").asString()
                    + " "
                    + each.get("decision").asString()
                    + " "
                    + each.get("runs"))
        .containsExactly(
            "date -I allow [\"answered-1\",\"answered-2\"]",
            "date -R deny [\"answered-1\",\"answered-2\"]");
    assertThat(cli.ok("policy", "suggest", "--policy", file.toString()))
        .contains("No rule to propose");
    assertThat(cli.ok("policy", "suggest", "--policy", file.toString(), "--min-runs", "2"))
        .contains("approved in 2 runs: answered-1, answered-2", "+++ ");
    Programs.run(
        folder, "git", "apply", file("team.patch", proposal.get("diff").asString()).toString());
    assertThat(file).content().startsWith("# Ours.").contains("# clocks");
    assertThat(Stream.of("date -I", "date -R", "date", "date -I tomorrow"))
        .extracting(
            text ->
                Json.MAPPER
                    .readTree(
                        cli.ok(
                            "policy", "check", "--json", "--policy", file.toString(), "--", text))
                    .get("decision")
                    .asString())
        .containsExactly("allow", "deny", "ask", "ask");
  }

  @Test
  void withEveryProjectionDeletedTheApiGivesTheSameAnswersAfterARebuild() throws Exception {
    Map<String, String> answers = answers();
    Map<TopicPartition, Long> before = ends();
    emptyEveryTable();
    assertThat(api.get("/v1/runs").json().get("items")).isEmpty();

    assertThat(json(cli, "audit", "rebuild").get("runs").asInt()).isEqualTo(12);

    assertThat(answers()).isEqualTo(answers);
    assertThat(ends()).isEqualTo(before);
  }

  @Test
  void runsGoOnDuringARebuildAndLoseNothing() throws Exception {
    CompletableFuture<JsonNode> work =
        CompletableFuture.supplyAsync(
            () -> {
              api.decide(api.pending("steady"), "request_changes", "Again.").expect(200);
              return Wait.until(
                  "round 2",
                  () -> api.pending("steady"),
                  next -> next.get("id").asString().endsWith(".2"));
            });
    do {
      cli.ok("audit", "rebuild");
    } while (!work.isDone());
    work.get();

    assertThat(
            json(cli, "audit", "replay", "steady")
                .get("items")
                .valueStream()
                .filter(line -> line.has("seq")))
        .containsExactlyElementsOf(api.events("steady"));
  }

  private static Map<String, String> answers() {
    List<String> paths =
        new ArrayList<>(
            List.of(
                "/v1/runs",
                "/v1/runs?state=failed",
                "/v1/approvals?state=pending",
                "/v1/policies",
                "/v1/audit/agents",
                "/v1/audit/search?path=*",
                "/v1/audit/search?host=*&package=*&secret=*&approved_by=*",
                "/v1/evidence/busy/patch",
                "/v1/evidence/busy/bundle"));
    for (JsonNode run : api.get("/v1/runs").json().get("items")) {
      Stream.of(
              "/v1/runs/ID",
              "/v1/runs/ID/commands",
              "/v1/approvals?run=ID",
              "/v1/evidence/ID/events",
              "/v1/evidence/ID/traffic",
              "/v1/evidence/ID/sbom")
          .forEach(path -> paths.add(path.replace("ID", run.get("id").asString())));
    }
    return paths.stream()
        .collect(Collectors.toMap(path -> path, path -> api.get(path).expect(200).text()));
  }

  private static void emptyEveryTable() throws Exception {
    try (Connection tables =
            DriverManager.getConnection(
                "jdbc:sqlite:" + server.home().resolve("tables/standalone.db"));
        Statement sql = tables.createStatement()) {
      List<String> names = new ArrayList<>();
      try (ResultSet rows =
          sql.executeQuery("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        while (rows.next()) {
          names.add(rows.getString(1));
        }
      }
      for (String name : names) {
        sql.executeUpdate("DELETE FROM " + name);
      }
    }
  }

  /** Where every topic ends, but for those that a node's heartbeat and Kafka itself write. */
  private static Map<TopicPartition, Long> ends() {
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", server.kafka().brokers()),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      return consumer.endOffsets(
          consumer.listTopics().values().stream()
              .flatMap(List::stream)
              .filter(
                  each ->
                      !each.topic().startsWith("__") && !each.topic().startsWith(Topics.node("")))
              .map(each -> new TopicPartition(each.topic(), each.partition()))
              .toList());
    }
  }

  private static JsonNode replayUnder(Map<String, Object> draft) throws IOException {
    Path file = file("draft.json", new String(Json.bytes(draft), UTF_8));
    return json(cli, "policy", "replay", "--policy", file.toString(), "--run", "busy");
  }

  private static JsonNode json(Cli as, String... arguments) {
    return Json.MAPPER.readTree(
        as.ok(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new)));
  }

  private static Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
