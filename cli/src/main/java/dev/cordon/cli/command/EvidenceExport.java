package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Problem.badInput("bad_file", file + " is not a file; name one for the bundle");
    }
    long size;
    try {
      // A download that breaks off must not pass for a bundle, nor replace one.
      Path draft = Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".cordon", null);
      try {
        size = Download.to(draft, session.api(), name.evidence("bundle"));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw Problem.file("cannot write " + file, e);
    }
    session.screen().line("Wrote " + file + ", " + Words.count(size, "byte") + ".");
    session.answer(
        Json.object().with("run", name.id()).with("file", file.toString()).with("size", size));
    return 0;
  }
}
