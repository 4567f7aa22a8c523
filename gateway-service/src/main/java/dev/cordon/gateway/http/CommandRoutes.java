package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.CommandControl;
import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.intake.CommandOrder;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.output.CommandView;
import dev.cordon.platform.output.OutputText;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Runs an external agent's commands, and shows any run's. */
@RestController
@RequestMapping("/v1/runs/{id}/commands")
public class CommandRoutes {
  /** Under the minute after which many clients and proxies give up. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  private static final int LISTED_OUTPUT_BYTES = 4096;
  private static final int SHOWN_OUTPUT_BYTES = 64 * 1024 * 1024;

  private final Runs runs;
  private final Outputs outputs;
  private final CommandIntake intake;
  private final LongPolls polls;

  CommandRoutes(Runs runs, Outputs outputs, CommandIntake intake, LongPolls polls) {
    this.polls = polls;
    this.runs = runs;
    this.outputs = outputs;
    this.intake = intake;
  }

  @PostMapping
  ResponseEntity<CommandView> submit(
      @PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    Run known = Requests.run(runs, id);
    RunId run = known.id();
    CommandOrder order = CommandOrder.read(Requests.document(request), known);
    intake.submit(run, order, caller);
    Duration wait =
        order.waits() ? LONGEST_WAIT.minusNanos(System.nanoTime() - began) : Duration.ZERO;
    CommandView command =
        await(
            run,
            order.id(),
            wait,
            order.background() || order.streamsInput()
                ? CommandRoutes::hasStarted
                : CommandRoutes::hasEnded);
    boolean open =
        command.state() == CommandState.pending || command.state() == CommandState.running;
    return ResponseEntity.status(open ? 202 : 200).body(command);
  }

  @GetMapping
  Page<CommandView> list(
      @PathVariable String id,
      @RequestParam Optional<String> after,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) int limit)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    Page<Command> page = Page.of(run.commands().all(), Command::id, after, limit);
    List<CommandView> views = new ArrayList<>();
    for (Command command : page.items()) {
      views.add(view(run, command, LISTED_OUTPUT_BYTES));
    }
    return new Page<>(views, page.next());
  }

  @GetMapping("/{command}")
  CommandView show(
      @PathVariable String id,
      @PathVariable String command,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException, InterruptedException {
    return await(
        Requests.run(runs, id).id(),
        command,
        wait ? LONGEST_WAIT : Duration.ZERO,
        CommandRoutes::hasEnded);
  }

  private CommandView await(RunId id, String command, Duration wait, Predicate<Command> until)
      throws IOException, InterruptedException {
    Run run = polls.await(id, wait, now -> until.test(CommandControl.find(now, command)));
    return view(run, CommandControl.find(run, command), SHOWN_OUTPUT_BYTES);
  }

  private CommandView view(Run run, Command command, int limit)
      throws IOException, InterruptedException {
    for (OutputSummary part : command.outputs()) {
      outputs.awaitWhole(run.id(), command.id(), part);
    }
    return CommandView.of(command, OutputText.read(outputs, run.id(), command.id(), limit));
  }

  private static boolean hasStarted(Command command) {
    return command.state() != CommandState.pending;
  }

  private static boolean hasEnded(Command command) {
    return !command.isOpen();
  }
}
