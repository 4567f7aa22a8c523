package dev.cordon.executor.http;

import dev.cordon.executor.node.Session;
import dev.cordon.executor.node.Sessions;
import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Lends a route the sandbox of the run that it names. */
public final class Sandboxes {
  /** How long this process may take to read what the gateway has read, or to replace a sandbox. */
  private static final Duration CATCH_UP = Duration.ofSeconds(15);

  /** Work that uses the sandbox, and has a result. */
  @FunctionalInterface
  interface Query<T> {
    T of(Sandbox sandbox) throws IOException, InterruptedException;
  }

  private final Runs runs;
  private final Sessions sessions;

  public Sandboxes(Runs runs, Sessions sessions) {
    this.runs = runs;
    this.sessions = sessions;
  }

  /** While the sandbox is in use its removal waits, so the run's folder cannot go meanwhile. */
  void use(String id, Session.Use use) throws IOException, InterruptedException {
    Run run =
        runs.await(
            Requests.run(runs, id).id(),
            CATCH_UP,
            now -> !now.isLive() || (now.sandbox().isPresent() && sessions.of(now).isPresent()));
    Optional<Session> session = sessions.of(run);
    try {
      if (session.isEmpty() || !session.get().use(use)) {
        throw run.wantsSandbox()
            ? Problem.unavailable("the run's sandbox is being replaced; try again")
            : Problem.conflict("run " + id + " has no sandbox any more");
      }
    } catch (FileException e) {
      throw new Problem(statusOf(e.reason()), titleOf(e.reason()), String.valueOf(e.getMessage()));
    }
  }

  /** Likewise, with a result. */
  <T> T ask(String id, Query<T> query) throws IOException, InterruptedException {
    AtomicReference<T> result = new AtomicReference<>();
    use(id, sandbox -> result.set(query.of(sandbox)));
    return Objects.requireNonNull(result.get());
  }

  private static String titleOf(FileException.Reason reason) {
    return reason == FileException.Reason.OTHER
        ? "file_error"
        : reason.name().toLowerCase(Locale.ROOT);
  }

  private static int statusOf(FileException.Reason reason) {
    return switch (reason) {
      case NOT_FOUND -> 404;
      case READ_ONLY, DENIED -> 403;
      case EXISTS, PARTLY_DONE -> 409;
      case NO_SPACE -> 507;
      case IS_FOLDER, NOT_FOLDER, TOO_MANY, NOT_REGULAR, OTHER -> 400;
    };
  }
}
