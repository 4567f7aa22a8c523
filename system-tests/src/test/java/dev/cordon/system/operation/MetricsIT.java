package dev.cordon.system.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Probes, metrics and the log of a server that is well. */
@ExtendWith(SharedServer.class)
class MetricsIT {
  private static final Path RULES = Checkout.ROOT.resolve("examples/prometheus");

  private final Server server;
  private final Api api;

  MetricsIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @Test
  void probesNeedNoTokenAndMetricsDo() {
    Api anyone = api.withToken("");
    anyone.get("/healthz").expect(200);
    JsonNode ready =
        Wait.until("it is ready", () -> anyone.get("/readyz"), it -> it.status() == 200).json();
    assertThat(ready.get("checks").propertyNames())
        .containsExactly("kafka", "readers", "tables", "blobs", "disk");
    anyone.get("/metrics").problem(401);
  }

  @Test
  void aRunShowsInTheFiguresAndInTheLog() throws IOException {
    Scrape before = Scrape.of(api);
    String id = api.submit(Tasks.of("commands", "date"));
    JsonNode approval = api.pending(id);
    Scrape asking = Scrape.of(api);
    assertThat(asking.of("cordon_approvals_waiting{kind=\"command\"}")).isPositive();
    assertThat(asking.of("cordon_approvals_oldest_seconds")).isPositive();
    assertThat(asking.of("cordon_runs{state=\"running\"}")).isPositive();

    api.decide(approval, "approve", "").expect(200);
    api.awaitClosed(id, "unchanged");
    String closed = "cordon_runs_closed_total{state=\"unchanged\"}";
    Scrape after =
        Wait.until("it is counted", () -> Scrape.of(api), it -> it.of(closed) > before.of(closed));
    for (String grown :
        new String[] {
          "cordon_decision_latency_seconds_count",
          "cordon_start_latency_seconds_count",
          "cordon_start_latency_seconds_sum"
        }) {
      assertThat(after.of(grown)).as(grown).isGreaterThan(before.of(grown));
    }
    assertThat(
            after.of(
                "cordon_http_requests_total{method=\"POST\",route=\"/v1/runs\",status=\"201\"}"))
        .isPositive();
    assertThat(after.text()).doesNotContain(id);
    assertThat(Files.readString(server.home().resolve("logs/server.log")))
        .contains("run=" + id + ": The run is unchanged");
  }

  @Test
  void whatAClientMakesUpIsNoLabel() {
    api.send("BREW", "/made-up-path", "");
    api.get("/v1/runs/made-up-run").problem(404);
    assertThat(Scrape.of(api).text()).doesNotContain("made-up", "BREW");
  }

  @Test
  void promtoolTakesTheFiguresAndTheAlerts(@TempDir Path folder) throws IOException {
    api.get("/v1/runs");
    String text = Scrape.of(api).text();
    Files.writeString(folder.resolve("scrape"), text);
    Programs.run(folder, "sh", "-c", "promtool check metrics < scrape");
    Programs.run(RULES, "promtool", "check", "rules", "alerts.yaml");
    Programs.run(RULES, "promtool", "test", "rules", "alerts-test.yaml");

    for (Path naming :
        new Path[] {RULES.resolve("alerts.yaml"), Checkout.ROOT.resolve("docs/operations.md")}) {
      assertThat(
              Pattern.compile("\\bcordon_[a-z_]+")
                  .matcher(Files.readString(naming))
                  .results()
                  .map(MatchResult::group))
          .isNotEmpty()
          .allSatisfy(name -> assertThat(text).contains("\n" + name));
    }
  }
}
