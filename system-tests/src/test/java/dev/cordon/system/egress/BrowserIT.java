package dev.cordon.system.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Shop;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The browser over HTTP and the command line, under a policy. */
@ExtendWith(SharedServer.class)
class BrowserIT {
  private final Server server;
  private final Api api;

  BrowserIT(Server server) {
    this.server = server;
    api = server.api();
  }

  @AfterEach
  void forgetSettings() throws IOException {
    Files.deleteIfExists(server.home().resolve("config.yaml"));
  }

  @Test
  void itFillsInAFormReachesOnlyWhatIsAllowedAndRecordsNoPassword(@TempDir Path folder)
      throws Exception {
    String key = "key" + UUID.randomUUID();
    new Cli(Map.of("CORDON_HOME", server.home().toString()))
        .given(key, "secret", "set", "SHOP_KEY")
        .exits(0);
    Site.configure(server.home(), Map.of());
    Cli cli = Cli.of(server, folder.resolve("home"));
    try (Site opened = Site.secure("opened.test").put("/", "<title>Opened</title>");
        Site tunnelled = Site.secure("tunnelled.test").put("/", "<title>Tunnelled</title>");
        Site impostor = Site.secure("other.test").put("/", "<title>Impostor</title>");
        Driven run =
            Driven.start(
                server,
                Optional.of(Shop.in(folder.resolve("shop"))),
                "secrets",
                Map.of("expose", "SHOP_KEY"),
                "network",
                Map.of(
                    "allow",
                    List.of(
                        opened.rule("opened.test", "inspect", true),
                        tunnelled.rule("tunnelled.test"),
                        impostor.rule("impostor.test"))))) {
      String id = run.id();
      api.post("/v1/runs/" + id + "/commands", Map.of("command", Shop.COMMAND, "background", true));
      cli.ok("wait", id, "--port", "3000");

      assertThat(cli.ok("browser", "navigate", id, Shop.URL + "?ticket=hunter1"))
          .contains("200", "Shop");
      assertThat(cli.ok("browser", "read", id))
          .contains("hello", "input[name=\"password\"]  Password", "#ask  Ask");
      assertThat(cli.ok("browser", "click", id, "#ask")).contains("confirm: Sure?");
      assertThat(ok(run, "read", "selector", "#ask").get("text").asString()).isEqualTo("true");
      assertThat(ok(run, "scroll", "dy", 300).get("scroll_y").asInt()).isEqualTo(300);
      cli.ok("browser", "scroll", id, "-300");
      ok(run, "type", "selector", "[name=name]", "text", "Zo\u00eb");
      ok(run, "type", "selector", "select", "text", "Large");
      cli.given("hunter2\n", "browser", "type", id, "--into", "[type=password]").exits(0);
      ok(run, "press", "key", "\u00a7");
      assertThat(ok(run, "press", "key", "Enter").get("title").asString()).isEqualTo("Inside");
      assertThat(ok(run, "read").get("text").asString()).isEqualTo("Zo\u00eb, Large, 8");
      Path png = folder.resolve("inside.png");
      cli.ok("browser", "screenshot", id, "--viewport", "400x300", "-o", png.toString());
      assertThat(ImageIO.read(png.toFile()).getWidth()).isEqualTo(400);
      assertThat(ok(run, "click", "x", 5, "y", 5).get("width").asInt()).isEqualTo(1280);
      assertThat(order(run, "click", "x", 5000, "y", 5).problem(400))
          .contains("outside the viewport");
      assertThat(order(run, "click", "selector", "p[").problem(422))
          .contains("not a valid selector");

      ok(run, "navigate", "url", Shop.URL + "secret");
      assertThat(ok(run, "read").get("text").asString()).contains("SHOP_KEY").doesNotContain(key);
      assertThat(order(run, "screenshot").problem(403)).contains("shows the secret SHOP_KEY");

      assertThat(ok(run, "navigate", "url", "https://opened.test/").get("title").asString())
          .isEqualTo("Opened");
      assertThat(ok(run, "navigate", "url", "https://tunnelled.test/").get("title").asString())
          .isEqualTo("Tunnelled");
      assertThat(order(run, "navigate", "url", "https://impostor.test/").problem(502))
          .contains("ERR_CERT_COMMON_NAME_INVALID");
      for (String scheme : List.of("http", "https")) {
        assertThat(order(run, "navigate", "url", scheme + "://refused.test/").problem(403))
            .contains("refused.test", "network.default");
      }
      assertThat(order(run, "devtools").problem(403)).contains("preview_ports");

      api.finish(id);
      api.awaitClosed(id, "unchanged");
      assertThat(run.records("connection", 1).stream().map(line -> line.get("host").asString()))
          .containsOnly("opened.test", "tunnelled.test", "impostor.test", "refused.test");
      assertThat(api.events(id).toString())
          .contains("[type=password]", "a character", "\"Enter\"")
          .doesNotContain("hunter", "\u00a7", key);
      assertThat(order(run, "read").problem(409)).contains("has ended");
    }
  }

  @Test
  void thePolicyDecidesItsStartAndASandboxWithoutOneSaysSo() {
    try (Driven run =
        Driven.start(server, Optional.empty(), "commands", Map.of("deny", "cordon-browser"))) {
      assertThat(order(run, "read").problem(403)).contains("denied (rule: cordon-browser)");
      assertThat(order(run, "navigate", "url", "file:///etc/passwd").problem(400))
          .contains("http://");
      assertThat(order(run, "photograph").problem(404)).contains("navigate");
    }
    Map<String, Object> task =
        Tasks.of(
            "agent",
            "external",
            "env",
            Map.of("PATH", "/nowhere"),
            "policy",
            Map.of("commands", Map.of("default", "require_approval")));
    try (Driven run = new Driven(api, api.submit(task))) {
      String path = "/v1/runs/" + run.id() + "/browser";
      String command = api.post(path, "").expect(202).json().get("command").asString();
      assertThat(order(run, "read").problem(409)).contains("waits for approval");
      api.approveNext(run.id());
      assertThat(api.awaitCommand(run.id(), command, "exited").get("stderr").asString())
          .contains("the sandbox has no chromium");
    }
    String run =
        api.submit(Tasks.of("agent", "external", "env", task.get("env"), "template", "browser"));
    assertThat(api.await(run, "failed").at("/failure/cause").asString()).isEqualTo("no_browser");
  }

  private JsonNode ok(Driven run, String verb, Object... keysAndValues) {
    return order(run, verb, keysAndValues).expect(200).json();
  }

  private Api.Answer order(Driven run, String verb, Object... keysAndValues) {
    Map<Object, Object> body = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      body.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return api.post("/v1/runs/" + run.id() + "/browser/" + verb, body);
  }
}
