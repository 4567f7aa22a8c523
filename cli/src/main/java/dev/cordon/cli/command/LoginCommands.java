package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Endpoint;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Login;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.TokensView;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that say who this client is. */
final class LoginCommands {
  private static final int LONGEST_TOKEN = 4096;

  private LoginCommands() {}

  @Command(
      name = "login",
      description = "Store standard input as your token, and use its server from now on.")
  static final class In implements Action {
    @Parameters(
        arity = "0..1",
        paramLabel = "URL",
        description = "The server; CORDON_URL or the local one by default.")
    @Nullable String url;

    @Override
    public int run(Session session) throws IOException {
      Optional<String> named =
          Optional.ofNullable(url)
              .or(
                  () ->
                      Optional.ofNullable(session.environment().get("CORDON_URL"))
                          .filter(it -> !it.isBlank()))
              .map(Endpoint::checked);
      String server =
          named
              .or(() -> session.home().addresses().map(local -> local.text("url")))
              .orElseThrow(
                  () ->
                      Problem.badInput(
                          "no_server", "no local server is running; give the server's URL"));
      String prompt = "Token for %s (with single sign-on, from %s/token)".formatted(server, server);
      String token = new String(Unseen.read(session, prompt, LONGEST_TOKEN), UTF_8).strip();
      if (token.isEmpty()) {
        throw Problem.badInput("no_token", "give the token on standard input");
      }
      Endpoint endpoint = new Endpoint(server, token).trusting(session.environment());
      Json who = new Api(() -> endpoint).get("/v1/whoami");
      new Login(named, token).store(session.home());
      return show(session, server, who);
    }
  }

  @Command(name = "logout", description = "Forget the stored token. It works until it is revoked.")
  static final class Out implements Action {
    @Override
    public int run(Session session) throws IOException {
      boolean removed = Login.remove(session.home());
      session.screen().line(removed ? "Logged out." : "You were not logged in.");
      session.answer(Json.object().with("removed", removed));
      return 0;
    }
  }

  @Command(name = "whoami", description = "Say who the server takes you for.")
  static final class Who implements Action {
    @Override
    public int run(Session session) {
      return show(session, session.endpoint().url(), session.api().get("/v1/whoami"));
    }
  }

  private static int show(Session session, String url, Json who) {
    TokensView.holder(session.screen().row("url", url), who);
    session.answer(who.with("url", url));
    return 0;
  }
}
