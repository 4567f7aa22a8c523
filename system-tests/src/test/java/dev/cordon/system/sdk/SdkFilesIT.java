package dev.cordon.system.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The SDKs' calls on files, and their git helpers. */
@ExtendWith(SharedServer.class)
class SdkFilesIT {
  private final Server server;
  private final Api api;
  private final String core = UUID.randomUUID().toString();
  private final String password = core + "'$@/";

  SdkFilesIT(Server server) {
    this.server = server;
    api = server.api();
  }

  @ParameterizedTest
  @EnumSource
  void everyCallOnFilesWorksAndWhatIsInTheProjectIsTheChange(Sdk sdk) {
    String id = sdk.run(server, "files.mjs", Map.of()).get("id").asString();

    assertThat(api.await(id, "in_review").at("/change/paths").findValuesAsString("path"))
        .containsExactly("a/moved", "raw");
    api.cancel(id);
  }

  @ParameterizedTest
  @EnumSource
  void aClonesChangeIsDeliveredAndNoEvidenceHoldsThePassword(Sdk sdk, @TempDir Path folder)
      throws IOException {
    Repo repo = Repo.withGreeting(folder.resolve("repo"));
    repo.git("config", "http.receivepack", "true");
    HttpServer git =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    git.createContext("/", exchange -> serve(repo, exchange));
    git.start();
    Cli cli = Cli.of(server, folder.resolve("cli"));
    String name = "git-" + sdk;
    String key = keyOf(name, git.getAddress().getPort());
    cli.ok("policy", "bind", name, "--repo", "*", "--submitter", name);
    String id;
    try {
      id =
          sdk.run(server, "git.mjs", Map.of("API_KEY", key, "PASSWORD", password, "CANARY", core))
              .get("id")
              .asString();
      api.approveNext(id);
      api.awaitClosed(id, "delivered");
    } finally {
      cli.ok("policy", "unbind", "--repo", "*", "--submitter", name);
      git.stop(0);
    }

    assertThat(repo.git("log", "--all", "--format=%an: %s")).contains("Another Bot: Say goodbye");
    assertThat(repo.git("diff", "--name-only", "main", "agent/" + id))
        .isEqualTo("greeting.txt\nlater");
    Path keys = Files.writeString(folder.resolve("keys.pem"), cli.ok("evidence", "keys"));
    String bundle = folder.resolve("bundle.tar.gz").toString();
    cli.ok("evidence", "export", id, "-o", bundle);
    cli.ok("evidence", "verify", bundle, "--key", keys.toString());
    assertThat(Programs.run(folder, "sh", "-c", "tar xzOf bundle.tar.gz | tr -cd '[:print:]'"))
        .contains("CORDON_LOGIN_1", "[masked:GIVEN_KEY]")
        .doesNotContain(core);
    // Kafka's own files are under the home, with the blobs and the logs.
    assertThat(
            Programs.run(
                server.home(), "sh", "-c", "grep -rlsF --exclude-dir=nodes " + core + " . || true"))
        .isEmpty();
  }

  private String keyOf(String name, int port) {
    Map<String, Object> policy =
        Map.of(
            "workspace", Map.of("mode", "persistent"),
            "commands", Map.of("default", "auto_allow", "require_approval", "git push"),
            "network",
                Map.of(
                    "allow",
                    List.of(Map.of("host", "git.test", "connect_to", "127.0.0.1:" + port))));
    api.send("PUT", "/v1/policies/" + name, policy).expect(200);
    return SandboxesIT.keyFor(server, name);
  }

  /** The sandbox, which knows the server by its name, must log in. The services need not. */
  private void serve(Repo repo, HttpExchange exchange) throws IOException {
    String login =
        "Basic " + Base64.getEncoder().encodeToString(("bot:" + password).getBytes(UTF_8));
    try (exchange) {
      if (exchange.getRequestHeaders().getFirst("Host").startsWith("git.test")
          && !login.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"git\"");
        exchange.sendResponseHeaders(401, -1);
      } else {
        GitServer.backEnd(repo.folder(), exchange);
      }
    }
  }
}
