package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.view.TokensView;
import dev.cordon.platform.document.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "token",
    description = "Make, list and revoke tokens.",
    subcommands = {
      TokenCommands.Create.class,
      TokenCommands.Listing.class,
      TokenCommands.Revoke.class
    })
final class TokenCommands {

  @Command(name = "create", description = "Make a token and print it. It cannot be shown again.")
  static final class Create implements Action {
    @Parameters(
        arity = "0..1",
        paramLabel = "NAME",
        description = "The person or program that it proves.")
    @Nullable String name;

    @Option(
        names = "--role",
        split = ",",
        paramLabel = "ROLE",
        description = "admin, submitter, reviewer or auditor.")
    List<String> roles = new ArrayList<>();

    @Option(
        names = "--group",
        split = ",",
        paramLabel = "GROUP",
        description = "A group that policies can name.")
    List<String> groups = new ArrayList<>();

    @Option(
        names = "--run",
        paramLabel = "RUN",
        description = "In place of the rest: an agent's token for this run.")
    @Nullable String run;

    @Option(
        names = "--expires-in",
        paramLabel = "TIME",
        description = "Or never; 90d by default, and 7d for an agent.")
    @Nullable String expiresIn;

    @Override
    public int run(Session session) {
      if (run == null && (name == null || roles.isEmpty())) {
        throw Problem.badInput(
            "usage", "give a NAME and a --role, or --run RUN for an agent's token");
      }
      Json made =
          session
              .api()
              .post(
                  "/v1/tokens",
                  Json.object()
                      .with("name", name)
                      .with("roles", roles)
                      .with("groups", groups)
                      .with("run", run)
                      .with("expires_in", expiresIn));
      if (!session.answer(made)) {
        TokensView.one(session.terminal().err(), made)
            .flush(); // So that only the token is piped on.
        session.screen().line(made.text("token"));
      }
      return 0;
    }
  }

  @Command(name = "ls", description = "List tokens, without their secrets.")
  static final class Listing implements Action {
    @Option(names = "--all", description = "Also those that have expired or were revoked.")
    boolean all;

    @Override
    public int run(Session session) {
      List<Json> tokens = tokens(session).stream().filter(token -> all || isActive(token)).toList();
      TokensView.table(session.screen(), tokens);
      session.answerList(tokens);
      return 0;
    }
  }

  @Command(
      name = "revoke",
      description = "End a token, or all of one principal's and their agents'.")
  static final class Revoke implements Action {
    @Parameters(paramLabel = "ID|NAME", description = "A token's id, or a principal's name.")
    String target = "";

    @Override
    public int run(Session session) {
      boolean isId = tokens(session).stream().anyMatch(token -> token.text("id").equals(target));
      String path = (isId ? "/v1/tokens/" : "/v1/tokens?name=") + Api.encode(target);
      Json answer = session.api().send("DELETE", path, new byte[0]);
      List<Json> revoked = isId ? List.of(answer) : answer.list("items");
      if (revoked.isEmpty()) {
        throw Problem.badInput(
            "not_found", "no token that works has the id or name " + InputError.quote(target));
      }
      TokensView.table(session.screen(), revoked);
      session.answerList(revoked);
      return 0;
    }
  }

  private static boolean isActive(Json token) {
    return token.text("state").equals("active");
  }

  private static List<Json> tokens(Session session) {
    return new Query("/v1/tokens").items(session.api());
  }
}
