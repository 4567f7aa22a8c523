package dev.cordon.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.client.Home;
import dev.cordon.cli.client.Login;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The {@code audit} commands: replay, search, compare and rebuild. */
class AuditIT extends WithHistory {
  @Test
  void aReplayFromTheTopicsGivesTheEventsThatTheApiGivesAndWritesNothing() throws Exception {
    Path config =
        file(
            "auditor.properties",
            Files.readString(server.kafka().as("auditor").configIn(folder))
                + "\ngroup.id=auditors\nenable.auto.commit=true\n");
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
                            Checkout.CLI_JAR.toString(),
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
    try (Admin admin = Admin.create(server.kafka().client())) {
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
  void theLocalTopicsAreNotReadInPlaceOfAnotherServers() throws IOException {
    String another = "http://127.0.0.1:1";
    Cli pointed = new Cli(Map.of("CORDON_HOME", server.home().toString(), "CORDON_URL", another));
    assertThat(pointed.run("audit", "replay", "mute").exits(1).err()).contains("--kafka-config");

    Home home = new Home(server.home());
    try {
      new Login(Optional.of(another), "theirs").store(home);
      assertThat(cli.run("audit", "replay", "mute").exits(1).err()).contains("--kafka-config");

      new Login(Optional.of(server.url()), "ours").store(home);
      assertThat(json(cli, "audit", "replay", "mute").get("items")).isNotEmpty();
    } finally {
      Login.remove(home);
    }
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
}
