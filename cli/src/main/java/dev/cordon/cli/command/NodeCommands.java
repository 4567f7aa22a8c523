package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Patience;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.view.NodesView;
import dev.cordon.platform.document.Durations;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "nodes",
    description = "List the nodes, and take them in and out of service.",
    subcommands = {
      NodeCommands.Listing.class,
      NodeCommands.Drain.class,
      NodeCommands.Resume.class,
      NodeCommands.Evict.class
    })
final class NodeCommands implements Action {
  @Override
  public int run(Session session) {
    return new Listing().run(session);
  }

  @Command(name = "ls", description = "List the nodes.")
  static final class Listing implements Action {
    @Override
    public int run(Session session) {
      List<Json> nodes = nodes(session);
      NodesView.table(session.screen(), nodes);
      session.answerList(nodes);
      return 0;
    }
  }

  @Command(name = "drain", description = "Give a node no new run, and let it finish its own.")
  static final class Drain implements Action {
    @Parameters(paramLabel = "NODE", description = "The node's name.")
    String name = "";

    @Option(
        names = "--wait",
        paramLabel = "TIME",
        description = "Wait this long for it to be empty, and exit with 1 if it is not.")
    @Nullable String wait;

    @Override
    public int run(Session session) {
      Duration longest =
          Durations.parse(wait == null ? "0s" : wait)
              .orElseThrow(() -> Problem.badInput("usage", "--wait takes a time, such as 30m"));
      Json node = order(session, name, "drain");
      Patience patience = new Patience(longest);
      while (wait != null && node.text("state").equals("draining") && patience.pause()) {
        node =
            nodes(session).stream()
                .filter(it -> it.text("name").equals(name))
                .findAny()
                .orElse(node);
      }
      show(session, node);
      return wait == null || node.text("state").equals("drained") ? 0 : 1;
    }
  }

  @Command(name = "resume", description = "Let a drained or evicted node take runs again.")
  static final class Resume implements Action {
    @Parameters(paramLabel = "NODE", description = "The node's name.")
    String name = "";

    @Override
    public int run(Session session) {
      show(session, order(session, name, "resume"));
      return 0;
    }
  }

  @Command(name = "evict", description = "Treat a node as dead now: its runs move or fail.")
  static final class Evict implements Action {
    @Parameters(paramLabel = "NODE", description = "The node's name.")
    String name = "";

    @Override
    public int run(Session session) {
      show(session, order(session, name, "evict"));
      return 0;
    }
  }

  private static List<Json> nodes(Session session) {
    return new Query("/v1/nodes").items(session.api());
  }

  private static Json order(Session session, String name, String verb) {
    return session.api().send("POST", "/v1/nodes/" + Api.encode(name) + "/" + verb, new byte[0]);
  }

  private static void show(Session session, Json node) {
    NodesView.one(session.screen(), node);
    session.answer(node);
  }
}
