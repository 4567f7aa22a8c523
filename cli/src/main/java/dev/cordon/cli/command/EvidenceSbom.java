package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "sbom", description = "Print the packages that came into a run, as CycloneDX JSON.")
final class EvidenceSbom implements Action {
  @Mixin RunName name = new RunName();

  @Override
  public int run(Session session) {
    Json sbom = session.api().get(name.evidence("sbom"));
    if (!session.answer(sbom)) {
      session.screen().line(sbom.toString());
    }
    return 0;
  }
}
