package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.client.RunStream;
import dev.cordon.cli.follow.OneCommand;
import dev.cordon.cli.follow.Watcher;
import dev.cordon.cli.view.Timeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Show a run's timeline, or one command's output.")
final class Logs implements Action {
  @Mixin RunName name = new RunName();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "COMMAND",
      description = "A command's id, for that command alone.")
  @Nullable String command;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on until the run has closed, or the command has no process left.")
  boolean follow;

  @Override
  public int run(Session session) throws IOException {
    if (command != null) {
      return one(session, command);
    }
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
      session.answerList(commands(session.api()));
    }
    return 0;
  }

  /** One command's output, with that of the processes that it left behind. */
  private int one(Session session, String id) throws IOException {
    String path = name.command(id);
    Json now = session.api().get(path);
    long after = now.number("seq") - 1;
    OneCommand output =
        new OneCommand(
            id,
            session.terminal(),
            OneCommand.Until.GONE,
            session.wantsJson() ? OneCommand.Output.DROPPED : OneCommand.Output.INERT);
    if (follow && (now.is("alive") || now.text("state").equals("pending"))) {
      Following.follow(session, session.terminal().err(), true, name.id(), after, output);
      now = session.api().get(path);
    } else if (!session.wantsJson()) {
      new RunStream(session.api(), name.id(), after)
          .catchUp(line -> Optional.of(line).filter(output::concerns).ifPresent(output::show));
    }
    session.answer(now);
    return 0;
  }

  /** A list holds only the end of each command's output, so longer ones are fetched whole. */
  private List<Json> commands(Api api) {
    String path = name.path() + "/commands";
    List<Json> commands = new ArrayList<>();
    for (Json listed : new Query(path).items(api)) {
      boolean cut =
          listed.number("stdout_bytes") > listed.text("stdout").length()
              || listed.number("stderr_bytes") > listed.text("stderr").length();
      commands.add(cut ? api.get(path + "/" + Api.encode(listed.text("id"))) : listed);
    }
    return commands;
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
