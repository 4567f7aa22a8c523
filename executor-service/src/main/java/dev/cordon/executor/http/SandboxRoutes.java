package dev.cordon.executor.http;

import dev.cordon.executor.command.CommandDisk;
import dev.cordon.executor.node.Session;
import dev.cordon.executor.node.Sessions;
import dev.cordon.executor.sandbox.FileException;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.value.RunId;
import dev.cordon.platform.value.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Takes a command's inputs, and reads and writes files in a run's sandbox, for the gateway. */
@RestController
@RequestMapping("/node/v1/runs/{id}")
public class SandboxRoutes implements NodeRoutes {
  /** Room for a request's body once it is written as JSON with every character escaped. */
  private static final int MAX_INPUTS_BYTES = 8 * 1024 * 1024;

  /** How long this process may take to read what the gateway has read, or to replace a sandbox. */
  private static final Duration CATCH_UP = Duration.ofSeconds(15);

  private final Runs runs;
  private final Sessions sessions;
  private final Settings settings;

  SandboxRoutes(Runs runs, Sessions sessions, Settings settings) {
    this.runs = runs;
    this.sessions = sessions;
    this.settings = settings;
  }

  @PutMapping("/inputs")
  void keepInputs(@PathVariable String id, HttpServletRequest request)
      throws IOException, InterruptedException {
    byte[] inputs = Requests.body(request, MAX_INPUTS_BYTES);
    use(id, sandbox -> new CommandDisk(settings.nodeDisk(), new RunId(id)).keep(inputs));
  }

  @GetMapping("/files")
  void read(@PathVariable String id, @RequestParam String path, HttpServletResponse response)
      throws IOException, InterruptedException {
    use(
        id,
        sandbox -> {
          try (InputStream content = sandbox.read(SandboxPath.of(path))) {
            content.transferTo(response.getOutputStream());
          }
        });
  }

  @PutMapping("/files")
  void write(@PathVariable String id, @RequestParam String path, HttpServletRequest request)
      throws IOException, InterruptedException {
    try {
      use(id, sandbox -> sandbox.write(SandboxPath.of(path), request.getInputStream()));
    } catch (Problem refused) {
      // The gateway's client reads no answer until it has sent all.
      request.getInputStream().transferTo(OutputStream.nullOutputStream());
      throw refused;
    }
  }

  /** While the sandbox is in use its removal waits, so the run's folder cannot go meanwhile. */
  private void use(String id, Session.Use use) throws IOException, InterruptedException {
    Run run =
        runs.await(
            Requests.run(runs, id).id(),
            CATCH_UP,
            now -> now.hasEnded() || (now.sandbox().isPresent() && sessions.of(now).isPresent()));
    Optional<Session> session = sessions.of(run);
    try {
      if (session.isEmpty() || !session.get().use(use)) {
        throw run.wantsSandbox()
            ? Problem.unavailable("the run's sandbox is being replaced; try again")
            : Problem.conflict("run " + id + " has no sandbox any more");
      }
    } catch (FileException e) {
      throw new Problem(
          statusOf(e.reason()),
          e.reason().name().toLowerCase(Locale.ROOT),
          String.valueOf(e.getMessage()));
    }
  }

  private static int statusOf(FileException.Reason reason) {
    return switch (reason) {
      case NOT_FOUND -> 404;
      case READ_ONLY, DENIED -> 403;
      case NO_SPACE -> 507;
      case IS_FOLDER, NOT_REGULAR, OTHER -> 400;
    };
  }
}
