package dev.cordon.cli.command;

import dev.cordon.cli.backup.Restorer;
import dev.cordon.cli.backup.Summary;
import dev.cordon.cli.client.ServerJar;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Fill an empty CORDON_HOME from a backup.")
final class Restore implements Action {
  @Parameters(paramLabel = "FILE", description = "What `cordon backup` wrote.")
  Path file = Path.of("");

  @Option(names = "--check", description = "Only check the backup, and write nothing.")
  boolean check;

  @Override
  public int run(Session session) {
    if (!check) {
      ServerJar.requireLinux();
    }
    Path home = session.home().folder();
    Summary backup;
    try {
      backup = check ? Restorer.check(file) : Restorer.restore(file, home);
    } catch (IOException e) {
      throw Backup.failure("cannot restore " + file + " to " + home, e);
    }
    String what = "backup of " + backup.createdAt();
    if (check) {
      session.screen().line("The " + what + " is whole: " + Backup.inWords(backup) + ".");
    } else {
      session.screen().line("Restored the " + what + " to " + home + ".");
      session.screen().line("What was done after it is forgotten, revoking a token included.");
      session.screen().line("Start the server with: " + session.hints().command("up --detach"));
    }
    session.answer(Backup.asJson(backup).with("restored", !check));
    return 0;
  }
}
