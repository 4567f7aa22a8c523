package dev.cordon.cli.command;

import dev.cordon.cli.backup.Packer;
import dev.cordon.cli.backup.Summary;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.ServerJar;
import dev.cordon.cli.view.Words;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "backup",
    description = "Save the stopped local server's state in one file, with its keys and secrets.")
final class Backup implements Action {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The .tar.gz to write, outside the home.")
  Path output = Path.of("");

  @Override
  public int run(Session session) {
    ServerJar.requireLinux();
    Path home = session.home().folder();
    Summary saved;
    try {
      saved =
          Packer.save(
              home,
              output,
              Instant.now().truncatedTo(ChronoUnit.SECONDS),
              warning -> session.terminal().err().line(warning).flush());
    } catch (IOException e) {
      throw failure("cannot save " + home + " in " + output, e);
    }
    session.screen().line("Wrote " + output + ": " + inWords(saved) + ".");
    session
        .screen()
        .line(
            "It holds the signing key, the admin's token and every secret, and is not encrypted.");
    session.answer(asJson(saved).with("file", output.toString()));
    return 0;
  }

  static String inWords(Summary backup) {
    return "%s of %s unpacked, whose contents have the digest %s"
        .formatted(
            Words.count(backup.names(), "file"),
            Words.count(backup.bytes(), "byte"),
            backup.digest());
  }

  static Json asJson(Summary backup) {
    return Json.object()
        .with("created_at", backup.createdAt().toString())
        .with("files", backup.names())
        .with("bytes", backup.bytes())
        .with("digest", backup.digest().toString());
  }

  /** Of the many files, it names the one at fault. */
  static Problem failure(String what, IOException e) {
    return Problem.file(
        e instanceof FileSystemException named ? what + ", at " + named.getFile() : what, e);
  }
}
