package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Endpoint;
import dev.cordon.cli.client.Home;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.LocalServer;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.ServerJar;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.cli.view.Hints;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * All that one command may use. With {@code --json}, only {@link #answer} reaches standard output,
 * and only once.
 */
public final class Session {
  private final Map<String, String> environment;
  private final Terminal terminal;
  private final Hints hints;
  private final boolean json;
  private final Api api = new Api(this::endpoint, this::notice);
  private final AtomicBoolean answered = new AtomicBoolean();

  public Session(Map<String, String> environment, Terminal terminal, Hints hints, boolean json) {
    this.environment = environment;
    this.terminal = terminal;
    this.hints = hints;
    this.json = json;
  }

  public Map<String, String> environment() {
    return environment;
  }

  public Terminal terminal() {
    return terminal;
  }

  public Hints hints() {
    return hints;
  }

  public Api api() {
    return api;
  }

  public Home home() {
    return Home.of(environment);
  }

  public LocalServer localServer() {
    return new LocalServer(environment, home());
  }

  public boolean wantsJson() {
    return json;
  }

  /** For a command's result as a person reads it. With {@code --json} it goes nowhere. */
  public Screen screen() {
    return json ? new Screen(OutputStream.nullOutputStream(), false, false) : terminal.out();
  }

  /** For what happens on the way to the result. With {@code --json} it is standard error. */
  public Screen progress() {
    return json ? terminal.err() : terminal.out();
  }

  /** Gives a command's result as a program reads it, and says whether it was printed. */
  public boolean answer(Json value) {
    if (!json || answered.getAndSet(true)) {
      return false;
    }
    terminal.out().line(value.toString()).flush();
    return true;
  }

  /** Gives a whole list, in the form of the API's lists. */
  public void answerList(List<?> items) {
    answer(Json.object().with("items", items).with("next", null));
  }

  /** Starts the local server, unless it runs or the user has named another. */
  void startServerIfNone(Screen progress) {
    if (!Endpoint.isNamed(environment) && localServer().awaitRunning().isEmpty()) {
      ServerJar.requireLinux();
      progress.row("server", "starting; it stays up until " + hints.command("down")).flush();
      localServer().startDetached(LocalServer.anyPorts());
    }
  }

  /** Says why the command cannot go on, and returns its exit code. */
  public int report(Problem problem) {
    Json error = Json.object().with("cause", problem.word()).with("message", problem.getMessage());
    if (!answer(Json.object().with("error", error))) {
      terminal.out().fresh().flush();
      Screen err = terminal.err().fresh().add(Style.BAD, "cordon: ");
      problem.getMessage().replace("\n", "\n  ").lines().forEach(line -> err.add(line).end());
      err.flush();
    }
    return problem.exitCode();
  }

  private void notice(String text) {
    terminal.err().fresh().line("cordon: " + text).flush();
  }

  public Endpoint endpoint() {
    return Endpoint.find(environment, home())
        .or(() -> localServer().awaitRunning().flatMap(ready -> Endpoint.find(environment, home())))
        .orElseThrow(
            () ->
                Problem.failed(
                    Problem.UNAVAILABLE,
                    "no server is running; start one with: " + hints.command("up --detach")));
  }
}
