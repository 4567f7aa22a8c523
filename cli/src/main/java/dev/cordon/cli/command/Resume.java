package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "resume", description = "Let a paused run go on.")
final class Resume implements Action {
  @Mixin RunName name = new RunName();

  @Option(
      names = "--node",
      paramLabel = "NAME",
      description = "The node to go on on; any by default.")
  @Nullable String node;

  @Override
  public int run(Session session) {
    return Pause.show(
        session, session.api().post(name.path() + "/resume", Json.object().with("node", node)));
  }
}
