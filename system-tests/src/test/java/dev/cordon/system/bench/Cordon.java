package dev.cordon.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A server that {@code cordon up} started, so with the options and the flushes that users get. */
public final class Cordon implements AutoCloseable {
  private final Path home;
  private final ProcessHandle process;
  private final Api api;
  private final String url;
  private final String token;

  Cordon(Path home, ProcessHandle process, Api api) throws IOException {
    this.home = home;
    this.process = process;
    this.api = api.unchecked();
    url = Json.MAPPER.readTree(home.resolve("server.json")).get("url").asString();
    token = Files.readString(home.resolve("token")).strip();
  }

  public static Cordon up(Path home) throws IOException {
    cli(home, "up", "--detach", "--port", "0");
    JsonNode server = Json.MAPPER.readTree(home.resolve("server.json"));
    return new Cordon(
        home,
        ProcessHandle.of(server.get("pid").asLong()).orElseThrow(),
        new Api(
            path -> server.get("url").asString(), Files.readString(home.resolve("token")).strip()));
  }

  public Path home() {
    return home;
  }

  public ProcessHandle process() {
    return process;
  }

  public Api api() {
    return api;
  }

  /** Runs a command, which must exit with 0. */
  public JsonNode exec(String run, String command) {
    String path = "/v1/runs/" + run + "/commands";
    JsonNode result = call(path, Json.bytes(Map.of("command", command)));
    while (result.path("state").asString().equals("running")) {
      result = call(path + "/" + result.get("id").asString() + "?wait=true", new byte[0]);
    }
    assertThat(result.path("exit_code").asInt(-1)).as("%s", result).isZero();
    return result;
  }

  /** Cancels runs, and returns when nothing is left to do for them. */
  public void discard(List<String> runs) {
    runs.forEach(api::cancel);
    runs.forEach(run -> api.awaitClosed(run, "cancelled"));
  }

  @Override
  public void close() {
    cli(home, "down");
  }

  /** On the caller's thread, as with Docker: the tests' client would take a share of the cores. */
  private JsonNode call(String path, byte[] body) {
    try {
      URLConnection connection = URI.create(url + path).toURL().openConnection(Proxy.NO_PROXY);
      connection.setRequestProperty("Authorization", "Bearer " + token);
      connection.setRequestProperty("Accept", "application/json");
      if (body.length > 0) {
        connection.setDoOutput(true);
        connection.getOutputStream().write(body);
      }
      try (InputStream answer = connection.getInputStream()) {
        return Json.MAPPER.readTree(answer.readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void cli(Path home, String... arguments) {
    List<String> command = new ArrayList<>(List.of("env", "CORDON_HOME=" + home));
    command.addAll(Checkout.java("-jar", Checkout.CLI_JAR.toString()));
    command.addAll(List.of(arguments));
    Programs.run(home.getParent(), command.toArray(String[]::new));
  }
}
