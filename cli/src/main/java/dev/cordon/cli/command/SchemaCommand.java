package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Json;
import dev.cordon.schemas.JsonSchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Print the JSON Schema of a task or a policy, for editors.")
final class SchemaCommand implements Action {
  @Parameters(paramLabel = "task|policy", description = "The kind of file.")
  JsonSchema kind = JsonSchema.task;

  @Override
  public int run(Session session) {
    if (!session.answer(Json.parse(kind.text().getBytes(UTF_8)))) {
      kind.text().lines().forEach(session.screen()::line);
    }
    return 0;
  }
}
