package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.node.NodeDisk;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.system.cluster.Port;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Node;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A second node, behind TLS, fills up, is cut off in mid-command, and comes back. */
class NodesIT {
  private static final String SECRET = "the-secret-of-the-second-node";
  private static final String PASSWORD = "of-the-key-store";
  private static final String SLEEP = "sleep 86399";

  @TempDir Path folder;

  @Test
  void runsOutliveTheirNodeWhichCleansUpAndChangesNothing() throws IOException {
    Repo repo = Visitor.site(folder.resolve("repo"));
    int port = Port.free();
    try (Server server = new Server(folder.resolve("home"), gateway(port));
        Node second = new Node(server, "second", node(port))) {
      Api api = server.api();
      Cli cli = Cli.of(server, folder.resolve("cli"));
      assertThat(cli.ok("nodes", "drain", "local")).contains("safe to stop");
      Object persistent =
          Tasks.policy("workspace", Map.of("mode", "persistent", "checkpoints", true));
      String reviewed =
          api.submit(
              Tasks.of("repo", repo, "commands", List.of(Tasks.EDIT), "policy", Visitor.policy()));
      api.await(reviewed, "in_review");
      String moves = api.submit(Tasks.of("repo", repo, "agent", "external", "policy", persistent));
      String fails =
          api.submit(Tasks.of("repo", repo, "agent", "external", "policy", Visitor.policy()));
      api.await(moves, "running");
      api.await(fails, "running");
      String waits = api.submit(Tasks.of("commands", List.of("true"), "policy", Tasks.policy()));
      Wait.until("it waits", () -> cli.ok("show", waits), shown -> shown.contains("is full"));
      assertThat(api.run(waits).get("queue").get("place").asInt()).isEqualTo(1);
      aFullQueueRefuses(server);
      aFullNodeStartsNoPreview(api, reviewed);

      api.send("PUT", "/v1/runs/" + moves + "/files?path=note", "kept\n").expect(200);
      assertThat(api.exec(moves, "cat note").get("stdout").asString()).isEqualTo("kept\n");
      api.post(
          "/v1/runs/" + fails + "/commands", Map.of("command", Visitor.SERVE, "background", true));
      assertThat(Visitor.open(api, fails).await("/")).startsWith("HTTP/1.1 200");
      for (String id : List.of(moves, fails)) {
        api.begin(id, "long", "echo begun >> count; " + SLEEP);
        api.awaitCommand(id, "long", "running");
      }
      assertThat(cli.ok("nodes", "drain", "second")).contains("not safe to stop", reviewed, moves);

      List<ProcessHandle> services = servicesOfTheNode();
      signal("-STOP", services);
      try {
        cli.ok("nodes", "resume", "local");
        api.awaitClosed(waits, "unchanged");
        JsonNode failed = api.awaitClosed(fails, "failed");
        assertThat(failed.get("failure").get("cause").asString()).isEqualTo("node_lost");
        assertThat(api.awaitCommand(moves, "long", "lost").get("reason").asString())
            .contains("second");
        assertThat(api.await(moves, "running").get("node").asString()).isEqualTo("local");
        assertThat(api.exec(moves, "cat note count").get("stdout").asString()).isEqualTo("kept\n");
        api.approveNext(reviewed);
        api.awaitClosed(reviewed, "delivered");
        verify(cli, fails, reviewed);
        assertThat(sleepers(services)).as("its sandboxes are still at work").isEqualTo(2);
      } finally {
        signal("-CONT", services);
      }

      Wait.until("its sandboxes have ended", () -> sleepers(services) == 0);
      Wait.until(
          "its disk is empty",
          () -> new NodeDisk(server.home().resolve("nodes/second")).held().isEmpty());
      Wait.until(
          "it is back",
          () -> cli.ok("nodes"),
          shown -> shown.matches("(?s).*second +drained +up .*"));
      for (String id : List.of(moves, fails, reviewed)) {
        List<RunEvent> written = server.kafka().read(Topics.RUNS, id, RunEvent.class);
        assertThat(written.stream().dropWhile(event -> !(event.getBody() instanceof NodeLost)))
            .as("refused events too")
            .isNotEmpty()
            .noneMatch(event -> event.getBy().equals("node:second"));
      }
    }
  }

  private static void aFullQueueRefuses(Server server) throws IOException {
    Files.writeString(server.home().resolve("config.yaml"), "quotas: {default: {queued: 1}}");
    assertThat(server.api().post("/v1/runs", Tasks.of("commands", List.of("true"))).problem(429))
        .contains("the queue is full");
  }

  private static void aFullNodeStartsNoPreview(Api api, String run) {
    Visitor preview =
        Visitor.open(api, run, Map.of("port", Visitor.PORT, "commands", List.of("command.1")));
    assertThat(api.get("/v1/runs/" + run + "/previews/" + preview.id() + "?wait=true").text())
        .contains("its node is full");
  }

  private void verify(Cli cli, String... runs) throws IOException {
    Path keys = Files.writeString(folder.resolve("keys.pem"), cli.ok("evidence", "keys"));
    for (String run : runs) {
      String bundle = folder.resolve(run + ".tar.gz").toString();
      cli.ok("evidence", "export", run, "-o", bundle);
      cli.ok("evidence", "verify", bundle, "--key", keys.toString());
    }
  }

  private Map<String, String> gateway(int port) {
    keytool("-genkeypair -keyalg EC -dname CN=second -ext san=ip:127.0.0.1");
    keytool("-exportcert -rfc -file ca.pem");
    Map<String, String> settings = new HashMap<>(Node.named("second"));
    settings.put("CORDON_NODES_SECOND", "https://127.0.0.1:" + port);
    settings.put("CORDON_NODE_SECRETS_SECOND", SECRET);
    settings.put("CORDON_NODE_CA", folder.resolve("ca.pem").toString());
    settings.put("CORDON_NODE_TIMEOUT", "6s");
    return settings;
  }

  /** Both services get these, and only the executor takes the port. */
  private String[] node(int port) {
    return new String[] {
      "--cordon.capacity=2",
      "--cordon.node-secret=" + SECRET,
      "--cordon.port=${port-of.${cordon.process}:0}",
      "--port-of.second-executor=" + port,
      "--server.ssl.key-store=" + folder.resolve("node.p12"),
      "--server.ssl.key-store-password=" + PASSWORD
    };
  }

  private void keytool(String arguments) {
    String program = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String words = arguments + " -alias node -keystore node.p12 -storepass " + PASSWORD;
    Programs.run(
        folder,
        Stream.concat(Stream.of(program), Stream.of(words.split(" "))).toArray(String[]::new));
  }

  private List<ProcessHandle> servicesOfTheNode() {
    List<ProcessHandle> services =
        ProcessHandle.current()
            .children()
            .filter(child -> runs(child, "--cordon.node-secret=" + SECRET))
            .toList();
    assertThat(services).hasSize(2);
    return services;
  }

  private void signal(String signal, List<ProcessHandle> processes) {
    processes.forEach(it -> Programs.run(folder, "sh", "-c", "kill " + signal + " " + it.pid()));
  }

  private static long sleepers(List<ProcessHandle> services) {
    return services.stream()
        .flatMap(ProcessHandle::descendants)
        .filter(
            process ->
                process
                    .info()
                    .commandLine()
                    .filter(line -> line.matches("\\S*" + SLEEP))
                    .isPresent())
        .count();
  }

  private static boolean runs(ProcessHandle process, String argument) {
    return process.info().arguments().filter(all -> List.of(all).contains(argument)).isPresent();
  }
}
