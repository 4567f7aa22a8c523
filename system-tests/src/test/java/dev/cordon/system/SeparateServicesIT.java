package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.standalone.broker.EmbeddedBroker;
import dev.cordon.standalone.registry.SchemaRegistry;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import dev.cordon.system.harness.Wait;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each service by its own {@code main}. With one service gone, a run waits in the state that needs
 * it; so this also parks runs in the states that pass too quickly to stop a whole server in.
 */
class SeparateServicesIT {
  private static final List<String> SERVICES =
      List.of("Gateway", "Policy", "Workspace", "Executor", "Evidence", "Review");

  private final Map<String, Integer> ports = new HashMap<>();
  private final Map<String, Process> processes = new HashMap<>();

  @TempDir Path folder;

  @Test
  void sixProcessesRunATaskAndARunWaitsForAnyThatIsDown() throws IOException {
    Repo repo = Visitor.site(folder.resolve("repo"));
    try (EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("kafka"), freePort());
        SchemaRegistry registry = SchemaRegistry.start(broker.address(), freePort())) {
      PlainKafka kafka = new PlainKafka(broker.address(), registry.url());
      try {
        for (String service : SERVICES) {
          ports.put(service, freePort());
        }
        start(kafka, SERVICES);
        Api api = new Api(this::serverOf, Files.readString(folder.resolve("home/token")).strip());
        api.submit(
            Tasks.of(
                "id", "external", "repo", repo, "agent", "external", "policy", Visitor.policy()));
        api.exec("external", Visitor.SERVE + " &");
        assertThat(Visitor.open(api, "external").await("/files/greeting.txt")).endsWith("hello\n");
        api.send("PUT", "/v1/runs/external/files?path=sent", "by the link").expect(200);

        kill("Evidence");
        api.finish("external");
        api.await("external", "capturing");
        kill("Workspace");
        api.submit(Tasks.of("id", "preparing", "repo", repo, "commands", Tasks.EDIT));
        api.await("preparing", "preparing");
        kill("Policy");
        api.submit(Tasks.of("id", "queued", "repo", repo, "commands", Tasks.EDIT));
        assertThat(api.run("queued").get("state").asString()).isEqualTo("queued");
        start(kafka, List.of("Evidence", "Workspace", "Policy"));

        for (String id : List.of("external", "preparing", "queued")) {
          api.approveNext(id);
          api.awaitClosed(id, "delivered");
        }
        assertThat(api.get("/v1/evidence/external/patch").text()).contains("+by the link");
      } finally {
        List.copyOf(processes.keySet()).forEach(this::kill);
      }
    }
  }

  private void start(PlainKafka kafka, List<String> services) throws IOException {
    for (String service : services) {
      String main =
          "dev.cordon.%s.%sApplication".formatted(service.toLowerCase(Locale.ROOT), service);
      List<String> command =
          Checkout.java(
              "-cp",
              Checkout.SERVER_JAR.toString(),
              main,
              "--cordon.home=" + folder.resolve("home"),
              "--cordon.kafka=" + kafka.brokers(),
              "--cordon.schema-registry=" + kafka.registry(),
              "--cordon.port=" + ports.get(service),
              "--cordon.nodes.local=" + urlOf("Executor"));
      processes.put(
          service,
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(new File("target/" + service + ".log"))
              .start());
    }
    services.forEach(service -> Wait.until(service + " answers", () -> answers(service)));
  }

  private boolean answers(String service) {
    assertThat(processes.get(service).isAlive()).as("see target/%s.log", service).isTrue();
    try {
      return new Api(path -> urlOf(service), "").get("/").status() > 0;
    } catch (UncheckedIOException notYet) {
      return false;
    }
  }

  private void kill(String service) {
    processes.remove(service).destroyForcibly().onExit().join();
  }

  /** What a reverse proxy does in a deployment. */
  private String serverOf(String path) {
    return urlOf(
        path.startsWith("/v1/approvals")
            ? "Review"
            : path.startsWith("/v1/evidence") ? "Evidence" : "Gateway");
  }

  private String urlOf(String service) {
    return "http://127.0.0.1:" + ports.get(service);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
