package dev.cordon.gateway.mcp;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.ProblemAnswers;
import dev.cordon.platform.json.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** A tool: what a model is told of it, and what it does. */
record Tool(
    String name, Effect effect, String description, List<Parameter> parameters, Handler handler) {
  /** What a client is told that the tool may do, so that it knows when to ask its user. */
  enum Effect {
    READS,
    ADDS,
    CHANGES
  }

  @FunctionalInterface
  interface Handler {
    CallToolResult handle(Call call) throws IOException, InterruptedException;
  }

  SyncToolSpecification specification() {
    Map<String, Object> properties = new LinkedHashMap<>();
    parameters.forEach(parameter -> properties.put(parameter.name(), parameter.schema()));
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    schema.put(
        "required",
        parameters.stream().filter(Parameter::isRequired).map(Parameter::name).toList());
    schema.put("additionalProperties", false);
    return new SyncToolSpecification(
        McpSchema.Tool.builder(name, schema)
            .description(description)
            .annotations(
                McpSchema.ToolAnnotations.builder()
                    .readOnlyHint(effect == Effect.READS)
                    .destructiveHint(effect == Effect.CHANGES)
                    .build())
            .build(),
        this::call);
  }

  /** A failure is a result, and not an error of the protocol, so that the model reads it. */
  private CallToolResult call(McpTransportContext context, CallToolRequest request) {
    ObjectNode arguments =
        Json.MAPPER.valueToTree(Objects.requireNonNullElse(request.arguments(), Map.of()));
    try {
      return handler.handle(new Call((Client) context.get(Tools.CLIENT), arguments));
    } catch (IOException | InterruptedException | RuntimeException e) {
      Problem problem = ProblemAnswers.explain(e);
      return Results.failure(problem.title() + ": " + problem.detail());
    }
  }
}
