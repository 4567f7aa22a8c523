package dev.cordon.cli.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "approve", description = "Approve a waiting command or change.")
final class Approve implements Action {
  @Mixin Reply reply = new Reply();

  @Option(
      names = "--scope",
      paramLabel = "once|run",
      description = "For an action: just this one, or the same again for the rest of the run.")
  @Nullable String scope;

  @Override
  public int run(Session session) {
    return reply.give(session, "approve", scope);
  }
}
