package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.RunStream;
import dev.cordon.cli.follow.Watcher;
import dev.cordon.cli.view.Timeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "logs", description = "Show a run's timeline, with its commands' output.")
final class Logs implements Action {
  @Mixin RunName name = new RunName();

  @Option(
      names = {"-f", "--follow"},
      description = "Go on until the run has closed.")
  boolean follow;

  @Override
  public int run(Session session) throws IOException {
    Timeline timeline = new Timeline(session.screen());
    if (follow) {
      // An unknown run or a server that is down is an error at once, not an outage to sit out.
      session.api().get(name.path());
      Following.follow(session, session.progress(), true, name.id(), 0, new ToTheEnd(timeline));
    } else if (!session.wantsJson()) {
      new RunStream(session.api(), name.id(), 0).catchUp(timeline);
    }
    session.screen().fresh();
    if (session.wantsJson()) {
      session.answer(Json.object().with("items", commands(session.api())).with("next", null));
    }
    return 0;
  }

  /** A list holds only the end of each command's output, so longer ones are fetched whole. */
  private List<Json> commands(Api api) {
    String path = name.path() + "/commands";
    List<Json> commands = new ArrayList<>();
    Json page = api.get(path);
    while (true) {
      for (Json listed : page.list("items")) {
        boolean cut =
            listed.number("stdout_bytes") > listed.text("stdout").length()
                || listed.number("stderr_bytes") > listed.text("stderr").length();
        commands.add(cut ? api.get(path + "/" + Api.encode(listed.text("id"))) : listed);
      }
      if (!page.has("next")) {
        return commands;
      }
      page = api.get(path + "?after=" + Api.encode(page.text("next")));
    }
  }

  private record ToTheEnd(Timeline timeline) implements Watcher {
    @Override
    public void show(Json line) {
      timeline.accept(line);
    }

    @Override
    public boolean stopsAtReview() {
      return false;
    }
  }
}
