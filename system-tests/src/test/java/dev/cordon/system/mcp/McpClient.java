package dev.cordon.system.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Wait;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The official TypeScript client, connected. After {@code start_run}, each call names that run. */
final class McpClient implements AutoCloseable {
  private final Process process;
  private final BufferedReader answers;
  private final JsonNode tools;
  private String run = "";

  private McpClient(Map<String, String> environment, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("node", "npm/mcp/client.mjs"));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.startsWith("CORDON_"));
    builder.environment().putAll(environment);
    process = builder.redirectErrorStream(true).start();
    answers = process.inputReader(UTF_8);
    tools = next().get("tools");
  }

  static McpClient overHttp(Server server) throws IOException {
    return overHttp(server, Files.readString(server.home().resolve("token")).strip());
  }

  static McpClient overHttp(Server server, String token) throws IOException {
    return new McpClient(Map.of("CORDON_TOKEN", token), List.of("http", server.url() + "/mcp"));
  }

  static McpClient overStdio(Server server, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("stdio"));
    arguments.addAll(Checkout.java("-jar", Checkout.CLI_JAR.toString(), "mcp"));
    arguments.addAll(List.of(options));
    return new McpClient(Map.of("CORDON_HOME", server.home().toString()), arguments);
  }

  JsonNode tools() {
    return tools;
  }

  /** Starts a run, which must come to be ready, and returns its id. */
  String start(Object... keysAndValues) throws IOException {
    run = "";
    JsonNode started = data("start_run", keysAndValues);
    assertThat(started.path("ready").asBoolean()).as("%s", started).isTrue();
    return use(started.get("id").asString());
  }

  String use(String id) {
    run = id;
    return id;
  }

  /** The structured result of a call that succeeds. */
  JsonNode data(String tool, Object... keysAndValues) throws IOException {
    JsonNode result = call(false, tool, keysAndValues);
    assertThat(Json.MAPPER.readTree(textOf(result))).isEqualTo(result.get("structuredContent"));
    return result.get("structuredContent");
  }

  String text(String tool, Object... keysAndValues) throws IOException {
    return textOf(call(false, tool, keysAndValues));
  }

  /** What the model reads of a call that fails. */
  String failure(String tool, Object... keysAndValues) throws IOException {
    return textOf(call(true, tool, keysAndValues));
  }

  JsonNode call(boolean fails, String tool, Object... keysAndValues) throws IOException {
    JsonNode result = together(List.of(request(tool, keysAndValues))).get(0);
    assertThat(result.has("content")).as("%s", result).isTrue();
    assertThat(result.path("isError").asBoolean(false)).as("%s", result).isEqualTo(fails);
    return result;
  }

  Map<String, Object> request(String tool, Object... keysAndValues) {
    Map<String, Object> arguments = new HashMap<>();
    if (!run.isEmpty() && !tool.equals("start_run")) {
      arguments.put("run", run);
    }
    for (int i = 0; i < keysAndValues.length; i += 2) {
      arguments.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return Map.of("name", tool, "arguments", arguments);
  }

  JsonNode together(List<Map<String, Object>> requests) throws IOException {
    Json.writeLine(process.getOutputStream(), requests);
    process.getOutputStream().flush();
    return next();
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    Wait.until("the client has ended", () -> !process.isAlive());
  }

  private JsonNode next() throws IOException {
    String line = answers.readLine();
    assertThat(line).as("the client's output").matches("(?s)[\\[{].*");
    return Json.MAPPER.readTree(line);
  }

  private static String textOf(JsonNode result) {
    return String.join("", result.get("content").findValuesAsString("text"));
  }
}
