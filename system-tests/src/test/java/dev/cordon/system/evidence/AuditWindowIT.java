package dev.cordon.system.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.Topics;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The logs are cut, on a server of this test's own, and nothing that is still owed is lost. */
class AuditWindowIT {
  private static final ConfigResource RUN_LOG =
      new ConfigResource(ConfigResource.Type.TOPIC, Topics.RUNS);

  @Test
  void onlyRunsThatAreSafeInTheirBundlesLeaveTheLogs(@TempDir Path folder) throws Exception {
    try (Server server = new Server(folder.resolve("server"))) {
      Api api = server.api();
      Auditor auditor = Auditor.of(server, folder);
      Map<String, Object> task = Tasks.of("id", "old", "commands", "echo hello");
      api.submit(task);
      api.submit(Tasks.of("id", "open", "commands", List.of("echo waiting", "date")));
      api.awaitClosed("old", "unchanged");
      api.pending("open");
      assertThat(collect(api).get("archived")).isEmpty();
      Files.writeString(server.home().resolve("config.yaml"), "retention: {audit_window: 0s}");

      // An open run holds the cut back.
      assertThat(collect(api).get("archived").toString()).isEqualTo("[\"old\"]");
      assertThat(server.kafka().read(Topics.RUNS, "open"))
          .hasSizeGreaterThanOrEqualTo(api.events("open").size());
      assertThat(server.kafka().read(Topics.OUTPUT, "open")).isNotEmpty();

      // So does a closed one whose bundle is lost.
      api.cancel("open");
      api.awaitClosed("open", "cancelled");
      Path bundle =
          IndexIT.blob(server, auditor.record("open").at("/entries/0/closed/bundle").asString());
      Files.move(bundle, folder.resolve("aside"));
      assertThat(auditor.online().run("evidence", "gc").exits(1).out())
          .contains("damaged   1 run: open", "0 records cut");

      Files.move(folder.resolve("aside"), bundle);
      assertThat(collect(api).get("cut_records").asInt()).isPositive();
      for (String topic : List.of(Topics.RUNS, Topics.OUTPUT)) {
        assertThat(server.kafka().read(topic, "old")).isEmpty();
      }
      api.submit(Tasks.of("id", "new", "commands", "echo later"));
      api.awaitClosed("new", "unchanged");
      auditor.online().ok("evidence", "hold", "old");
      List<String> before = answers(api);

      try (Admin admin = Admin.create(server.kafka().client())) {
        AlterConfigOp toDefault =
            new AlterConfigOp(new ConfigEntry("retention.ms", null), AlterConfigOp.OpType.DELETE);
        admin.incrementalAlterConfigs(Map.of(RUN_LOG, List.of(toDefault))).all().get();
      }
      Files.delete(server.home().resolve("config.yaml"));
      server.stop();
      Programs.run(server.home(), "rm", "-r", "tables");
      server.start();

      auditor = Auditor.of(server, folder);
      assertThat(answers(api)).isEqualTo(before);
      assertThat(api.get("/v1/runs/old").problem(410)).contains("audit window");
      assertThat(api.post("/v1/runs", task).problem(409)).contains("archived");
      assertThat(auditor.kinds("old")).containsExactly("closed", "archived", "held");
      auditor.check(
          0,
          "verify",
          auditor.export("old"),
          "--key",
          auditor.keys(),
          "--index",
          auditor.index("index.jsonl"));
      try (Admin admin = Admin.create(server.kafka().client())) {
        ConfigEntry retention =
            admin.describeConfigs(List.of(RUN_LOG)).all().get().get(RUN_LOG).get("retention.ms");
        assertThat(retention.value()).isEqualTo("-1");
        assertThat(retention.source()).isEqualTo(ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG);
      }
    }
  }

  private static JsonNode collect(Api api) {
    return api.post("/v1/evidence/gc", "").expect(200).json();
  }

  private static List<String> answers(Api api) {
    return Stream.of("/v1/runs", "/v1/runs/old", "/v1/runs/new/commands", "/v1/evidence")
        .map(path -> api.get(path).text())
        .toList();
  }
}
