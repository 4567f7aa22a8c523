package dev.cordon.cli.command;

import dev.cordon.cli.client.Endpoint;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.ServerJar;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.secret.SecretNames;
import dev.cordon.platform.secret.SecretStore;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Works on this machine's store itself, so a value never crosses the network. */
@Command(
    name = "secret",
    description = "Store, list and remove this node's secrets.",
    subcommands = {
      SecretCommands.Put.class,
      SecretCommands.Names.class,
      SecretCommands.Remove.class
    })
final class SecretCommands {
  @Command(name = "set", description = "Store standard input as a secret of this node.")
  static final class Put implements Action {
    @Parameters(paramLabel = "NAME", description = "The name that policies use.")
    String name = "";

    @Override
    public int run(Session session) throws IOException {
      requireValid(name);
      try {
        store(session)
            .put(
                name,
                SecretStore.valueOf(
                    Unseen.read(session, "Value of " + name, SecretStore.MAX_BYTES + 1)));
      } catch (IllegalArgumentException e) {
        throw Problem.badInput("bad_secret", String.valueOf(e.getMessage()));
      }
      session
          .screen()
          .line(
              "Stored "
                  + name
                  + ". A run gets it only if its policy or its agent's profile names it.");
      if (Endpoint.isNamed(session.environment())) {
        session
            .terminal()
            .err()
            .line(
                Style.NOTICE,
                "It is on this machine alone. For a team's server, set it on each node.");
      }
      session.answer(Json.object().with("name", name));
      return 0;
    }
  }

  @Command(name = "ls", description = "List the names of this node's secrets.")
  static final class Names implements Action {
    @Override
    public int run(Session session) throws IOException {
      List<String> names = store(session).names();
      names.forEach(session.screen()::line);
      session.answerList(names);
      return 0;
    }
  }

  @Command(name = "rm", description = "Remove a secret. Sandboxes that have it keep it.")
  static final class Remove implements Action {
    @Parameters(paramLabel = "NAME", description = "The secret's name.")
    String name = "";

    @Override
    public int run(Session session) throws IOException {
      requireValid(name);
      if (!store(session).remove(name)) {
        throw Problem.badInput("unknown_secret", "this node has no secret " + name);
      }
      session.screen().line("Removed " + name + ".");
      session.answer(Json.object().with("name", name));
      return 0;
    }
  }

  private static SecretStore store(Session session) {
    ServerJar.requireLinux();
    return SecretStore.ofNode(session.home().folder());
  }

  private static void requireValid(String name) {
    if (!SecretNames.isValid(name)) {
      throw Problem.badInput("bad_secret", SecretNames.RULE + "; its value goes on standard input");
    }
  }
}
