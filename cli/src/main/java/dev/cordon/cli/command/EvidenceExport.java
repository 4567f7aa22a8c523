package dev.cordon.cli.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Save a closed run's signed bundle, a .tar.gz.")
final class EvidenceExport implements Action {
  @Mixin RunName name = new RunName();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "RUN.tar.gz by default.")
  @Nullable Path output;

  @Override
  public int run(Session session) {
    Path file = output == null ? Path.of(name.id() + ".tar.gz") : output;
    session.answer(Download.save(file, session, name.evidence("bundle")).with("run", name.id()));
    return 0;
  }
}
