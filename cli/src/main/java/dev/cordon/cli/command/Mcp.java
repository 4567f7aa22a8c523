package dev.cordon.cli.command;

import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.mcp.Relay;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Serve MCP on standard input and output, for an agent.")
final class Mcp implements Action {
  @Option(
      names = "--repo",
      paramLabel = "REPO",
      description = "Start runs only on this repository.")
  @Nullable String repo;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "Start runs only under this stored policy.")
  @Nullable String policy;

  @Override
  public int run(Session session) throws IOException {
    if (session.wantsJson()) {
      throw Problem.badInput("usage", "mcp writes the protocol's own JSON; leave out --json");
    }
    Query route =
        new Query("/mcp")
            .with("repo", repo == null ? null : TaskOptions.located(repo, Path.of("")))
            .with("policy", policy);
    if (policy != null && !UserFiles.isStoredName(policy)) {
      throw Problem.badInput(
          "usage",
          "--policy takes a stored policy's name; store a file with: "
              + session.hints().command("policy put NAME FILE"));
    }

    session.startServerIfNone(session.terminal().err());
    new Relay(session.api(), route.path(), session.terminal()).run();
    return 0;
  }
}
