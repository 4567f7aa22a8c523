package dev.cordon.system.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import tools.jackson.databind.JsonNode;

/** Makes the history that the audit's tests ask about. */
final class Past {
  static final String PYTHON =
      Programs.run(Path.of("."), "python3", "-c", "import sys; print(sys.executable)");

  private Past() {}

  /**
   * The run {@code busy}, which does one of everything and is delivered.
   *
   * @return its policy
   */
  static Map<String, Object> busy(Server server, Path folder) throws IOException {
    SecretStore.ofNode(server.home()).put("FIXTURE", "a-fixture-token");
    HttpServer site = site();
    String address = "127.0.0.1:" + site.getAddress().getPort();
    Map<String, Object> policy =
        Tasks.policy(
            "network",
            Map.of(
                "allow",
                List.of(Map.of("host", "docs.test", "connect_to", address, "methods", "GET"))),
            "packages",
            Map.of(
                "registries",
                List.of(Map.of("manager", "pip", "url", "http://" + address + "/simple"))),
            "secrets",
            Map.of("expose", List.of(Map.of("name", "FIXTURE", "commands", "printenv"))));
    Repo repo = Repo.withGreeting(folder).commit("nested.sh", "uname -s\nwhoami\n");
    Api api = server.api();
    String id =
        api.submit(Tasks.of("id", "busy", "repo", repo, "agent", "external", "policy", policy));
    try {
      api.await(id, "running");
      for (String command :
          List.of(
              "printf 'plain \\033[31mred\\n'; echo oops >&2",
              "curl -sSf http://docs.test/a && curl -sSf http://docs.test/b; ! curl -sf http://other.test/",
              PYTHON
                  + " -m pip download -q --no-deps --disable-pip-version-check -d /tmp/wheels Tiny_Lib",
              "printenv FIXTURE",
              "! bash nested.sh",
              "mkdir -p src/deep && echo 1 > src/deep/a.txt && echo 2 > '=cmd.txt'")) {
        JsonNode result = api.exec(id, command);
        assertThat(result.path("exit_code").asInt(-1)).as("%s", result).isZero();
      }
      api.exec(id, "whoami");
      api.begin(id, "asked", "date -u");
      api.approveNext(id);
      api.awaitCommand(id, "asked", "exited");
    } finally {
      site.stop(0);
    }
    api.finish(id);
    api.approveNext(id);
    api.awaitClosed(id, "delivered");
    return policy;
  }

  /** One run for each cause of failure, named after it. */
  static void failures(Api api) {
    String edit = "echo 1 > a.txt";
    String byBranch = "git branch --show-current | grep -q steady";
    List<Map<String, Object>> failing =
        List.of(
            Tasks.of("id", "missing", "commands", "no-such-tool --version"),
            Tasks.of("id", "denied", "commands", "whoami"),
            Tasks.of(
                "id",
                "slow",
                "commands",
                "sleep 60",
                "policy",
                Tasks.policy("limits", Map.of("command_timeout", "1s"))),
            Tasks.of("id", "mute", "commands", "exit 3"));
    List<Map<String, Object>> checked =
        List.of(
            Tasks.of("id", "failing", "commands", edit, "checks", "false"),
            Tasks.of("id", "steady", "commands", edit, "checks", byBranch),
            Tasks.of("id", "flaky", "commands", edit, "checks", byBranch),
            Tasks.of(
                "id",
                "fickle",
                "commands",
                List.of(edit, "mkdir /tmp/once"),
                "checks",
                "mkdir /tmp/once"));
    List<String> failed = failing.stream().map(api::submit).toList();
    List<String> reviewed = checked.stream().map(api::submit).toList();
    api.awaitClosed(api.submit(Tasks.of("id", "idle", "commands", "true")), "unchanged");
    failed.forEach(id -> api.awaitClosed(id, "failed"));
    reviewed.forEach(id -> api.await(id, "in_review"));
  }

  /** Two runs in which reviewers give the same answers. */
  static void answered(Api api) {
    for (String id : List.of("answered-1", "answered-2")) {
      api.await(api.submit(Tasks.of("id", id, "agent", "external")), "running");
      api.begin(id, "yes", "date -I");
      api.approveNext(id);
      api.awaitCommand(id, "yes", "exited");
      api.begin(id, "no", "date -R");
      api.decide(api.pending(id), "reject", "").expect(200);
      api.awaitCommand(id, "no", "rejected");
      api.cancel(id);
      api.awaitClosed(id, "cancelled");
    }
  }

  /** Serves a package's index and its wheel, and a word at any other path. */
  private static HttpServer site() throws IOException {
    ByteArrayOutputStream wheel = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(wheel)) {
      zip.putNextEntry(new ZipEntry("tiny_lib-1.0.dist-info/METADATA"));
      zip.write("Metadata-Version: 2.1\nName: tiny-lib\nVersion: 1.0\n".getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("tiny_lib-1.0.dist-info/WHEEL"));
      zip.write("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n".getBytes(UTF_8));
    }
    String file = "/files/tiny_lib-1.0-py3-none-any.whl";
    Map<String, byte[]> pages =
        Map.of(
            file,
            wheel.toByteArray(),
            "/simple/tiny-lib/",
            ("<!DOCTYPE html><a href='../.." + file + "'>tiny</a>").getBytes(UTF_8));
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] page =
                pages.getOrDefault(exchange.getRequestURI().getPath(), "page\n".getBytes(UTF_8));
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    site.start();
    return site;
  }
}
