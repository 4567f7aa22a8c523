package dev.cordon.executor.http;

import dev.cordon.executor.node.Sessions;
import dev.cordon.executor.preview.PreviewSandboxes;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Joins a connection from the gateway to the port of an open preview, and to no other port. */
@RestController
public class PreviewTunnels implements NodeRoutes {
  /** Each tunnel holds a thread of the server, which must keep enough for its other routes. */
  private static final int MAX_ON_A_NODE = 512;

  private static final int MAX_IN_A_RUN = 128;

  /** How long this process may take to read what the gateway has read. */
  private static final Duration CATCH_UP = Duration.ofSeconds(10);

  private final Runs runs;
  private final Sessions sessions;
  private final PreviewSandboxes throwaways;
  private final InstantSource clock;
  private final List<RunId> open = new ArrayList<>();

  PreviewTunnels(Runs runs, Sessions sessions, PreviewSandboxes throwaways, InstantSource clock) {
    this.runs = runs;
    this.sessions = sessions;
    this.throwaways = throwaways;
    this.clock = clock;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail.
  @GetMapping("/node/v1/runs/{id}/previews/{name}/tunnel")
  void tunnel(
      @PathVariable String id,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException, InterruptedException, ServletException {
    Run run =
        runs.await(
            Requests.run(runs, id).id(), CATCH_UP, now -> now.previews().find(name).isPresent());
    Preview preview =
        run.previews()
            .find(name)
            .filter(found -> found.endedFor(run, clock.instant()).isEmpty())
            .orElseThrow(() -> Problem.notFound("run " + id + " has no such preview open"));
    CompletableFuture<Void> over = reserve(run.id());
    boolean joined = false;
    try {
      Connection connection = connect(run, preview);
      over.thenRun(connection::close);
      request.upgrade(TunnelUpgrade.class).join(connection, over);
      response.setHeader("Connection", "Upgrade");
      response.setHeader("Upgrade", "cordon-tunnel");
      joined = true;
    } catch (ConnectException e) {
      throw new Problem(502, "port_closed", "nothing listens on port " + preview.port());
    } finally {
      if (!joined) {
        over.complete(null);
      }
    }
  }

  private Connection connect(Run run, Preview preview) throws IOException, InterruptedException {
    Supplier<Problem> none = () -> Problem.conflict("run " + run.id() + " has no sandbox now");
    if (preview.isOfReview()) {
      return throwaways.of(run, preview).orElseThrow(none).connect(preview.port());
    }
    List<Connection> made = new ArrayList<>();
    sessions.of(run).orElseThrow(none).use(sandbox -> made.add(sandbox.connect(preview.port())));
    return made.stream().findFirst().orElseThrow(none);
  }

  /** Takes a place for a tunnel, until the result is completed. */
  @SuppressWarnings("FutureReturnValueIgnored") // Giving a place back cannot fail.
  private synchronized CompletableFuture<Void> reserve(RunId run) {
    if (open.size() >= MAX_ON_A_NODE || Collections.frequency(open, run) >= MAX_IN_A_RUN) {
      throw new Problem(429, "too_many", "too many preview connections are open");
    }
    open.add(run);
    CompletableFuture<Void> over = new CompletableFuture<>();
    over.thenRun(() -> release(run));
    return over;
  }

  private synchronized void release(RunId run) {
    open.remove(run);
  }
}
