package dev.cordon.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One call of a tool. Its arguments fit the tool's schema. */
record Call(Client client, ObjectNode arguments) {
  /** An id becomes one segment of a path, so it must not be able to lead to another route. */
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][\\w.-]{0,127}");

  Api api() {
    return client.api();
  }

  /** The path of the run that the call names. */
  String run() {
    return "/v1/runs/" + id("run");
  }

  /** The path of the command that the call names. */
  String command() {
    return run() + "/commands/" + id("command_id");
  }

  String id(String name) {
    if (!ID.matcher(text(name)).matches()) {
      throw Problem.badInput("'" + name + "' cannot be " + InputError.quote(text(name)));
    }
    return text(name);
  }

  /** An argument's text; empty if it was left out. */
  String text(String name) {
    return arguments.path(name).asString("");
  }

  byte[] bytes(String name) {
    if (!UTF_8.newEncoder().canEncode(text(name))) {
      throw Problem.badInput("'" + name + "' holds half of a surrogate pair, which is not text");
    }
    return text(name).getBytes(UTF_8);
  }

  boolean is(String name) {
    return arguments.path(name).asBoolean(false);
  }

  Optional<Integer> number(String name) {
    return Optional.ofNullable(arguments.get(name)).map(JsonNode::asInt);
  }

  /** The arguments other than the run, as the body of a request. */
  ObjectNode body() {
    return arguments.deepCopy().without("run");
  }
}
