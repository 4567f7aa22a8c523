package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "rewind", description = "Put a run's files back as they were at a snapshot.")
final class Rewind implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(index = "1", paramLabel = "SNAPSHOT", description = "The snapshot's number.")
  int snapshot;

  @Override
  public int run(Session session) {
    return Pause.show(
        session,
        session.api().post(name.path() + "/rewind", Json.object().with("snapshot", snapshot)));
  }
}
