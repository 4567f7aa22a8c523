package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "preview", description = "Get a URL for a port of a run, or list its previews.")
final class Preview implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PORT",
      description = "A port that the policy allows.")
  @Nullable Integer port;

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      description = "How long the URL works; 1h by default.")
  @Nullable String ttl;

  @Option(
      names = "--command",
      paramLabel = "ID",
      description = "During review, a command of the run that serves the port. May be repeated.")
  List<String> commands = new ArrayList<>();

  @Option(names = "--close", paramLabel = "ID", description = "Close this preview.")
  @Nullable String close;

  @Override
  public int run(Session session) {
    String path = name.path() + "/previews";
    if (port == null ? ttl != null || !commands.isEmpty() : close != null) {
      throw Problem.badInput(
          "usage", "--ttl and --command go with a PORT, and --close without one");
    }
    if (port != null) {
      return open(session, path);
    }
    Json answer =
        close == null
            ? session.api().get(path + "?limit=1000")
            : session.api().send("DELETE", path + "/" + RunName.checked(close), new byte[0]);
    List<Json> previews = close == null ? answer.list("items") : List.of(answer);
    previews.forEach(preview -> session.screen().row(preview.text("id"), summary(preview)));
    if (previews.isEmpty()) {
      session.screen().line("Run " + name.id() + " has had no preview.");
    }
    session.answer(answer);
    return 0;
  }

  /** Only the URL goes to standard output, so that it can be handed to a browser. */
  private int open(Session session, String path) {
    Json opened =
        session
            .api()
            .post(
                path, Json.object().with("port", port).with("ttl", ttl).with("commands", commands));
    Screen err = session.terminal().err();
    Json preview = opened;
    if (opened.has("tree")) {
      err.row("starting", "a throwaway sandbox on tree " + Words.brief(opened.text("tree")))
          .flush();
    }
    while (preview.text("state").equals("starting")) {
      preview = session.api().get(path + "/" + Api.encode(opened.text("id")) + "?wait=true");
    }
    if (preview.text("state").equals("closed")) {
      throw Problem.failed("preview_failed", "the preview closed: " + preview.text("reason"));
    }
    if (!session.answer(preview.with("url", opened.text("url")))) {
      err.row("preview", preview.text("id") + ", " + summary(preview)).flush();
      session.screen().line(opened.text("url"));
    }
    return 0;
  }

  private static String summary(Json preview) {
    String state = preview.text("state");
    return "port %s, %s"
        .formatted(
            preview.number("port"),
            state.equals("closed")
                ? "closed: " + preview.text("reason")
                : state + " until " + preview.text("expires_at"));
  }
}
