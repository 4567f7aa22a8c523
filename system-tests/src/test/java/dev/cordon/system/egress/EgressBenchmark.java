package dev.cordon.system.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.bench.Rig;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the proxy costs: {@code npm ci} of the test tools' own packages, and a large download. */
public final class EgressBenchmark {
  private static final String INSTALL =
      "npm ci --silent --no-audit --ignore-scripts --cache \"$(mktemp -d)\"";

  /** The time to unpack these would hide the proxy's. */
  private static final String HUGE = ".*@(anthropic-ai|openai|octokit)/.*";

  private EgressBenchmark() {}

  public static void run(Rig rig) throws IOException {
    Path folder = rig.folder("egress");
    // With the optimising compiler, as `cordon up` runs it.
    try (Server server =
            new Server(
                folder.resolve("home"),
                Map.of("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=4 -Xms64m"));
        Site registry = Site.secure("127.0.0.1");
        Site files = Site.secure("files.test")) {
      String url = "https://" + registry.address() + "/";
      Site.configure(
          server.home(),
          Map.of("packages", Map.of("registries", List.of(Map.of("manager", "npm", "url", url)))));
      install(server, project(folder, registry), url, rig.argument(0, 5));
      download(server, files);
    }
  }

  private static Repo project(Path folder, Site registry) throws IOException {
    Path tools = Checkout.ROOT.resolve("system-tests/npm");
    String usual = NpmIT.usualRegistry(folder);
    JsonNode lock = Json.MAPPER.readTree(tools.resolve("package-lock.json"));
    JsonNode manifest = Json.MAPPER.readTree(tools.resolve("package.json"));
    for (JsonNode names :
        List.of(
            lock.get("packages"),
            lock.get("packages").get("").get("dependencies"),
            manifest.get("dependencies"))) {
      ((ObjectNode) names)
          .remove(names.propertyNames().stream().filter(name -> name.matches(HUGE)).toList());
    }
    for (Map.Entry<String, JsonNode> entry : lock.get("packages").properties()) {
      if (!entry.getKey().isEmpty()) {
        Path installed = tools.resolve(entry.getKey());
        String name = entry.getKey().replaceFirst(".*node_modules/", "");
        String path =
            name
                + "/-/"
                + installed.getFileName()
                + "-"
                + entry.getValue().get("version").asString()
                + ".tgz";
        Programs.run(
            installed.getParent(),
            "tar",
            "--exclude=node_modules",
            "-czf",
            folder + "/a.tgz",
            installed.getFileName().toString());
        registry.put("/" + path, Files.readAllBytes(folder.resolve("a.tgz")));
        ((ObjectNode) entry.getValue()).put("resolved", usual + path).remove("integrity");
      }
    }
    System.out.printf("npm ci of %d packages%n", lock.get("packages").size() - 1);
    return Repo.withGreeting(folder.resolve("project"))
        .commit("package.json", manifest.toString())
        .commit("package-lock.json", lock.toString());
  }

  private static void install(Server server, Repo repo, String url, int rounds) {
    List<Double> ratios = new ArrayList<>();
    try (Driven run =
        Driven.start(server, Optional.of(repo), "network", Map.of("allow", "preset:npm"))) {
      for (int round = 0; round <= rounds; round++) {
        Programs.run(repo.folder(), "rm", "-rf", "node_modules");
        run.ok("rm -rf node_modules");
        double direct =
            seconds(
                () ->
                    Programs.run(
                        repo.folder(),
                        "env",
                        "NODE_EXTRA_CA_CERTS=" + server.home().resolve("test-ca.pem"),
                        // As in the sandbox, the settings of this machine do not count.
                        "npm_config_userconfig=/dev/null",
                        "npm_config_globalconfig=none",
                        "TMPDIR=" + repo.folder().getParent(),
                        "npm_config_registry=" + url,
                        "npm_config_update_notifier=false",
                        "bash",
                        "-c",
                        INSTALL));
        Duration used = processorTime(server);
        double proxied =
            seconds(
                () ->
                    assertThat(
                            server
                                .api()
                                .unchecked()
                                .exec(run.id(), INSTALL)
                                .get("exit_code")
                                .asInt())
                        .isZero());
        System.out.printf(
            "  %s direct %.2f s, in a sandbox %.2f s, for which the server computed %.2f s%n",
            round == 0 ? "warm-up" : "round " + round,
            direct,
            proxied,
            processorTime(server).minus(used).toMillis() / 1e3);
        if (round > 0) {
          ratios.add(proxied / direct);
        }
      }
    }
    System.out.printf("  median ratio %.2f%n", ratios.stream().sorted().toList().get(rounds / 2));
  }

  private static void download(Server server, Site files) throws IOException {
    files.on(
        "/zeros",
        exchange -> {
          int megabytes = Integer.parseInt(exchange.getRequestURI().getQuery());
          exchange.sendResponseHeaders(200, (long) megabytes << 20);
          byte[] block = new byte[1 << 16];
          for (int i = 0; i < megabytes * 16; i++) {
            exchange.getResponseBody().write(block);
          }
        });
    for (boolean opened : List.of(false, true)) {
      try (Driven run = Driven.allowing(server, files.rule("files.test", "inspect", opened))) {
        run.ok("curl -sSf -o /dev/null https://files.test/zeros?100");
        long before = peakMegabytes(server);
        double time = seconds(() -> run.ok("curl -sSf -o /dev/null https://files.test/zeros?1024"));
        System.out.printf(
            "1 GB %s: %.1f s; the server's peak memory went from %d to %d MB%n",
            opened ? "with TLS opened" : "in a tunnel", time, before, peakMegabytes(server));
      }
    }
  }

  private static long pid(Server server) {
    return Json.MAPPER.readTree(server.home().resolve("server.json")).get("pid").asLong();
  }

  private static Duration processorTime(Server server) {
    return ProcessHandle.of(pid(server)).orElseThrow().info().totalCpuDuration().orElseThrow();
  }

  private static long peakMegabytes(Server server) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + pid(server), "status")).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }

  private static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
