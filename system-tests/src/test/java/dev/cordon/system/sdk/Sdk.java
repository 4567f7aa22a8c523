package dev.cordon.system.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/**
 * The pinned SDKs. Each runs programs of {@code npm/sdk}, led to a server by its variables alone.
 */
@SuppressWarnings("ConstantField") // They are named as their variables are.
public enum Sdk {
  e2b("e2b"),
  novita("novita-sandbox");

  private final String npmPackage;

  Sdk(String npmPackage) {
    this.npmPackage = npmPackage;
  }

  /**
   * Runs a program, which must succeed, and returns the JSON value that it printed last, if any.
   *
   * @param more its variables. {@code API_KEY} takes the place of the admin's token as its key.
   */
  public JsonNode run(Server server, String program, Map<String, String> more) {
    try {
      return run(
          server.url(), Files.readString(server.home().resolve("token")).strip(), program, more);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Likewise for any server. */
  JsonNode run(String url, String adminToken, String program, Map<String, String> more)
      throws IOException {
    Path log = Files.createTempFile("cordon-sdk", ".log");
    // After a start that was refused, Novita's SDK leaves a timer that keeps Node up for a minute.
    String script = "import('./npm/sdk/%s').then(() => process.exit())".formatted(program);
    ProcessBuilder builder = new ProcessBuilder("node", "-e", script);
    Map<String, String> env = builder.environment();
    env.keySet().retainAll(Set.of("PATH"));
    env.putAll(Map.of("SDK", npmPackage, "CORDON_URL", url, "CORDON_TOKEN", adminToken));
    for (Sdk each : values()) {
      String prefix = each.name().toUpperCase(Locale.ROOT);
      env.put(prefix + "_API_URL", url);
      env.put(prefix + "_SANDBOX_URL", url);
      env.put(prefix + "_API_KEY", more.getOrDefault("API_KEY", adminToken));
      env.put(prefix + "_DOMAIN", "invalid"); // No call can fall back on its maker's hosts.
    }
    env.putAll(more);
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(3, TimeUnit.MINUTES);
      String output = Files.readString(log);
      assertThat(ended && process.exitValue() == 0)
          .as("%s with %s:%n%s", program, this, output)
          .isTrue();
      return Json.MAPPER.readTree(
          output
              .lines()
              .filter(line -> line.matches("[\\[{].*"))
              .reduce("{}", (earlier, later) -> later));
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }
}
