package dev.cordon.executor.http;

import dev.cordon.executor.command.Execution;
import dev.cordon.executor.command.Executions;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.executor.sandbox.SandboxProcess;
import dev.cordon.executor.sandbox.TerminalSize;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists a sandbox's processes, tries its ports, and feeds its commands, for the gateway. */
@RestController
@RequestMapping("/node/v1/runs/{id}")
public class ProcessControl implements NodeRoutes {
  private final Sandboxes sandboxes;
  private final Executions executions;
  private final Egresses egresses;

  private record ProcessView(
      Optional<String> command, int pid, int parent, List<String> arguments) {}

  private record PortView(int port, boolean open) {}

  ProcessControl(Sandboxes sandboxes, Executions executions, Egresses egresses) {
    this.egresses = egresses;
    this.sandboxes = sandboxes;
    this.executions = executions;
  }

  @GetMapping("/processes")
  List<ProcessView> processes(@PathVariable String id) throws IOException, InterruptedException {
    return sandboxes.ask(id, sandbox -> views(new RunId(id), sandbox.processes()));
  }

  @GetMapping("/ports/{port}")
  PortView port(
      @PathVariable String id, @PathVariable int port, @RequestParam("wait_ms") long waitMs)
      throws IOException, InterruptedException {
    return new PortView(
        port, sandboxes.ask(id, sandbox -> sandbox.awaitPort(port, Duration.ofMillis(waitMs))));
  }

  @PutMapping("/commands/{command}/input")
  void input(
      @PathVariable String id,
      @PathVariable String command,
      @RequestParam boolean close,
      HttpServletRequest request)
      throws IOException {
    byte[] bytes = Requests.body(request);
    try {
      find(id, command).feed(bytes, close);
    } catch (IOException e) {
      throw Problem.conflict("command " + command + " takes no more input");
    }
  }

  @PutMapping("/commands/{command}/terminal")
  void resize(
      @PathVariable String id,
      @PathVariable String command,
      @RequestParam int columns,
      @RequestParam int rows) {
    find(id, command).resize(new TerminalSize(columns, rows));
  }

  private List<ProcessView> views(RunId run, List<SandboxProcess> found) {
    Masker masker = egresses.of(run).masker();
    Collection<Execution> live = executions.of(run).values();
    return found.stream()
        .map(
            process ->
                new ProcessView(
                    live.stream()
                        .filter(each -> each.is(process.command()))
                        .map(Execution::id)
                        .findFirst(),
                    process.pid(),
                    process.parent(),
                    masker.mask(process.arguments(), process.mayBeCut())))
        .toList();
  }

  private Execution find(String id, String command) {
    return Optional.ofNullable(executions.of(new RunId(id)).get(command))
        .orElseThrow(() -> Problem.conflict("command " + command + " has ended"));
  }
}
