package dev.cordon.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.deploy.Shape;
import dev.cordon.platform.json.Json;
import dev.cordon.system.cluster.OneCluster;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Dockerfile's images, on a new site, with one replica of each service and one node. */
@Tag("engine")
class ImagesIT {
  private static final List<String> SERVICES =
      List.of("gateway", "policy", "evidence", "review", "workspace", "executor");
  private static final String[] PROCESSES = {
    "gateway-1", "policy-1", "evidence-1", "review-1", "node-a-workspace", "node-a-executor"
  };
  private static final String TASK =
      """
      id: through
      policy: {commands: {default: auto_allow}}
      commands:
        - "git --version > made.txt; id -u >> made.txt; ls /etc/cordon /var/lib/cordon 2>> made.txt; true"
      """;

  @TempDir Path folder;
  private AutoCloseable turn;

  @BeforeEach
  void awaitTurn() throws Exception {
    turn = OneCluster.awaitTurn();
  }

  @AfterEach
  void endTurn() throws Exception {
    turn.close();
  }

  @Test
  void aTaskGoesThroughTheSixImagesToDelivery() throws Exception {
    Deployment deployment = Deployment.of(folder.resolve("deploy"), Shape.Target.compose);
    Path task = Files.writeString(folder.resolve("task.yaml"), TASK);
    Path authority =
        Files.copy(deployment.site().resolve("gateway/ca.pem"), folder.resolve("ca.pem"));
    Files.setAttribute(task, "unix:mode", 0644);
    String token = Files.readString(deployment.site().resolve("admin-token")).strip();
    run(
        Checkout.ROOT + "/scripts/with-engine",
        "--import-base",
        Stack.BASE,
        System.getProperty("java.home"));

    try (Stack stack = new Stack(deployment)) {
      stack.start("kafka", "registry", "postgres", "s3", "proxy");
      run(Checkout.ROOT + "/deploy/stage", "stage");
      build("cli");
      stack.await("kafka", "registry");
      stack.start("kafka-setup");
      for (String service : SERVICES) {
        build(service);
      }
      stack.await("postgres", "s3", "kafka-setup");
      stack.start(PROCESSES);
      stack.startClient("client", task + ":/task.yaml:ro", authority + ":/ca.pem:ro");
      stack.await(PROCESSES);

      Client cordon = new Client(stack, token);
      assertThat(cordon.ok("run", "/task.yaml", "--json")).contains("\"state\":\"in_review\"");
      assertThat(cordon.ok("diff", "through"))
          .contains(
              "+git version", "+10001", "'/etc/cordon': No such", "'/var/lib/cordon': No such");
      cordon.ok("approve", "through");
      Wait.until(
          "the run is closed",
          () -> cordon.run("evidence", "export", "through", "-o", "/tmp/bundle").exitCode() == 0);
      assertThat(
              Json.MAPPER.readTree(cordon.ok("show", "through", "--json")).get("state").asString())
          .isEqualTo("delivered");

      for (int i = 0; i < PROCESSES.length; i++) {
        String own = "cordon-" + SERVICES.get(i) + "-service";
        assertThat(
                stack
                    .exec(
                        PROCESSES[i],
                        "find",
                        "/opt/cordon/lib",
                        "-name",
                        "cordon-*",
                        "-printf",
                        "%f\\n")
                    .succeeded()
                    .lines())
            .map(jar -> jar.replaceFirst("-[0-9].*", ""))
            .containsExactlyInAnyOrder(own, "cordon-platform", "cordon-schemas");
        assertThat(stack.exec(PROCESSES[i], "id", "-u").succeeded()).isEqualTo("10001\n");
      }
      aNodeCanReadSchemasAndChangeNone(stack, deployment);
    }
  }

  private static void aNodeCanReadSchemasAndChangeNone(Stack stack, Deployment deployment)
      throws IOException, InterruptedException {
    String login =
        Files.readString(deployment.site().resolve("node-a/kafka.properties"))
            .replaceFirst("(?s).*basic.auth.user.info=(\\S+).*", "$1");
    Map<String, String> answers =
        Map.of(
            "GET /schemas/ids/1", "200",
            "POST /subjects/cordon.runs-value/versions", "403",
            "POST /subjects/cordon.runs-value%2Fversions", "403",
            "PUT /config/cordon.runs-value", "403",
            "DELETE /subjects/cordon.runs-value", "403");
    for (Map.Entry<String, String> each : answers.entrySet()) {
      String[] request = each.getKey().split(" ", 2);
      assertThat(
              stack
                  .exec(
                      "kafka",
                      "curl",
                      "--silent",
                      "--output",
                      "/dev/null",
                      "--write-out",
                      "%{http_code}",
                      "--cacert",
                      "/etc/cordon/trust.pem",
                      "--user",
                      login,
                      "--request",
                      request[0],
                      "https://proxy:8444" + request[1])
                  .text())
          .as(each.getKey())
          .isEqualTo(each.getValue());
    }
  }

  /** The command, in its image, through the proxy. */
  private record Client(Stack stack, String token) {
    String ok(String... arguments) throws IOException, InterruptedException {
      return run(arguments).succeeded();
    }

    Outcome run(String... arguments) throws IOException, InterruptedException {
      List<String> command =
          new ArrayList<>(
              List.of(
                  "env",
                  "CORDON_URL=https://cordon.test:8443",
                  "CORDON_CA_FILE=/ca.pem",
                  "CORDON_TOKEN=" + token,
                  "timeout",
                  "120",
                  "/opt/cordon/bin/cordon"));
      command.addAll(List.of(arguments));
      return stack.exec("client", command.toArray(String[]::new));
    }
  }

  private void build(String target) throws IOException {
    run(
        "docker",
        "--host",
        TestEngine.address(),
        "build",
        "--quiet",
        "--network=none",
        "--build-arg",
        "BASE=" + Stack.BASE,
        "--target",
        target,
        "--tag",
        "localhost/cordon-" + target,
        "stage");
  }

  private void run(String... command) throws IOException {
    Outcome.of(folder, Map.of("DOCKER_BUILDKIT", "0"), List.of(command)).succeeded();
  }
}
