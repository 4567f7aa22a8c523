package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Say whether the server answers, and where.")
final class Status implements Action {
  @Override
  public int run(Session session) {
    session.api().get("/v1/runs?limit=1");
    String url = session.endpoint().url();
    Json remote =
        Json.object()
            .with("url", url)
            .with("pid", null)
            .with("kafka", null)
            .with("schema_registry", null);
    show(
        session,
        session.home().addresses().filter(local -> local.text("url").equals(url)).orElse(remote));
    return 0;
  }

  static void show(Session session, Json server) {
    Screen screen = session.screen().row("url", Style.STRONG, server.text("url"));
    if (server.has("pid")) {
      screen.row("kafka", server.text("kafka"));
      screen.row("registry", server.text("schema_registry"));
      screen.row("pid", server.text("pid"));
      screen.row("token", "in " + session.home().folder().resolve("token"));
      screen.row("log", session.home().log().toString());
    }
    session.answer(server);
  }
}
