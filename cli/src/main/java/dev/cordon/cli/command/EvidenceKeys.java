package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "keys",
    description = "Print every public key with its dates, as PEM, the newest first.")
final class EvidenceKeys implements Action {
  @Option(names = "--rotate", description = "First retire the signing key in use, for a new one.")
  boolean rotate;

  @Override
  public int run(Session session) {
    String path = "/v1/evidence/keys";
    if (rotate) {
      session.api().sendOnce("POST", path, new byte[0]);
    }
    Json keys = session.api().get(path);
    Screen screen = session.screen();
    for (Json key : keys.list("items")) {
      screen.line("Id: " + key.text("id")).line("Created: " + key.text("created_at"));
      if (key.has("retired_at")) {
        screen.line("Retired: " + key.text("retired_at"));
      }
      key.text("pem").lines().forEach(screen::line);
    }
    session.answer(keys);
    return 0;
  }
}
