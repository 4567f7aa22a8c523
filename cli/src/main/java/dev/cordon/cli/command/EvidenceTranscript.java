package dev.cordon.cli.command;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "transcript",
    description = "Print what a run's agent said and did, one JSON object a line.")
final class EvidenceTranscript implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) throws IOException {
    return Events.print(session, name.evidence("transcript"));
  }
}
