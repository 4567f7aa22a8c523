package dev.cordon.cli.command;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "traffic",
    description =
        "Print a run's connections, installs and uses of secrets, one JSON object a line.")
final class EvidenceTraffic implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) throws IOException {
    return Events.print(session, name.evidence("traffic"));
  }
}
