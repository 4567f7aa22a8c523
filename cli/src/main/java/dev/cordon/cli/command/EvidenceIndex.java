package dev.cordon.cli.command;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "index", description = "Save the signed index of all closed runs.")
final class EvidenceIndex implements Action {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "index.jsonl by default.")
  Path output = Path.of("index.jsonl");

  @Override
  public int run(Session session) {
    session.answer(Download.save(output, session, "/v1/evidence/index"));
    return 0;
  }
}
