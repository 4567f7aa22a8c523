package dev.cordon.policy.file;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.RegistryReader;
import dev.cordon.platform.secret.SecretNames;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.policy.mcp.McpRules;
import dev.cordon.policy.mcp.ServerRules;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.McpEndpoint;
import dev.cordon.schemas.avro.McpProgram;
import dev.cordon.schemas.avro.McpServer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the {@code mcp_servers} section. */
final class McpReader {
  private static final int MOST_SERVERS = 16;

  /** Agents join a server's name and a tool's with two underscores. */
  private static final String NAME = "(?!.*__)[A-Za-z]([\\w-]{0,30}[A-Za-z0-9])?";

  private static final String HEADER =
      "(?i)(?!host$|accept|connection$|content-|transfer-|upgrade$|mcp-)[a-z][a-z0-9-]{0,63}";

  private static final List<String> OF_PROGRAM = List.of("command", "env");
  private static final List<String> OF_ENDPOINT =
      List.of("url", "secret", "header", "connect_to", "private");
  private static final String[] KEYS =
      Stream.of(
              OF_PROGRAM, OF_ENDPOINT, List.of("default", "auto_allow", "require_approval", "deny"))
          .flatMap(List::stream)
          .toArray(String[]::new);

  private McpReader() {}

  static McpRules read(Value section) {
    if (section.entries().size() > MOST_SERVERS) {
      throw section.error("a policy has at most " + MOST_SERVERS + " MCP servers");
    }
    return new McpRules(
        new TreeMap<>(section.entries())
            .entrySet().stream().map(each -> server(each.getKey(), each.getValue())).toList());
  }

  private static ServerRules server(String name, Value value) {
    if (!name.matches(NAME)) {
      throw value.error(
          InputError.quote(name)
              + " cannot name an MCP server; use up to 32 letters and digits, with - or one _ between them");
    }
    Mapping keys = value.mapping(KEYS);
    boolean inside = keys.get("command").isPresent();
    if (inside == keys.get("url").isPresent()) {
      throw value.error(
          value.label() + " needs either 'command', to run in the sandbox, or 'url'; give one");
    }
    for (String key : inside ? OF_ENDPOINT : OF_PROGRAM) {
      if (keys.get(key).isPresent()) {
        throw keys.require(key)
            .error("'%s' is for a server with a '%s'".formatted(key, inside ? "url" : "command"));
      }
    }
    return new ServerRules(
        new McpServer(name, inside ? program(keys) : endpoint(keys)),
        DecisionWords.OF_ACTIONS.fallback(keys, Decision.ask),
        tools(keys, "auto_allow"),
        tools(keys, "require_approval"),
        tools(keys, "deny"));
  }

  private static McpProgram program(Mapping keys) {
    return new McpProgram(
        TaskReader.command(keys.require("command")),
        new TreeMap<>(keys.get("env").map(TaskReader::env).orElse(Map.of())));
  }

  private static McpEndpoint endpoint(Mapping keys) {
    Value url = keys.require("url");
    if (!RegistryReader.isUsable(url.text())) {
      throw url.error(
          "an MCP server's url is http(s)://HOST/PATH, with no login or query; name a secret to log in");
    }
    Optional<String> secret = keys.get("secret").map(SecretNames::read);
    Optional<Value> header = keys.get("header");
    Optional<Value> address = keys.get("connect_to");
    address.ifPresent(other -> NetworkReader.target(other, other.text()));
    if (secret.isPresent() && url.text().startsWith("http:") && address.isEmpty()) {
      throw url.error("a secret is sent only over TLS, or to a 'connect_to' address; use https://");
    }
    if (header.isPresent() && (secret.isEmpty() || !header.get().text().matches(HEADER))) {
      throw header.get().error("'header' names the header for a 'secret', such as X-Api-Key");
    }
    return new McpEndpoint(
        url.text(),
        secret.orElse(null),
        header.map(Value::text).orElse(null),
        address.map(Value::text).orElse(null),
        keys.get("private").map(Value::bool).orElse(false));
  }

  private static List<String> tools(Mapping keys, String key) {
    for (Value item : keys.list(key)) {
      String pattern = item.text().strip();
      if (!McpRules.isToolName(pattern.replace('*', '_')) || pattern.startsWith("mcp__")) {
        throw item.error(
            InputError.quote(pattern)
                + " cannot match a tool; write its name as its server lists it, with * for any characters");
      }
    }
    return keys.list(key).stream().map(item -> item.text().strip()).distinct().toList();
  }
}
