package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.CommandControl;
import dev.cordon.gateway.intake.CommandOrder;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.SignalName;
import dev.cordon.schemas.avro.Terminal;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Handles on what runs in a sandbox: list it, signal it, feed it, and wait for its ports. */
@RestController
@RequestMapping("/v1/runs/{id}")
public class ProcessRoutes {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(25);

  private final Runs runs;
  private final Outputs outputs;
  private final CommandControl control;
  private final NodeLink nodes;

  /** The programs that a command started, in order, and the workspace files that it read. */
  private record TraceView(List<Object> programs, List<String> reads, long leftOut) {}

  ProcessRoutes(Runs runs, Outputs outputs, CommandControl control, NodeLink nodes) {
    this.runs = runs;
    this.outputs = outputs;
    this.control = control;
    this.nodes = nodes;
  }

  @GetMapping("/processes")
  Page<JsonNode> processes(@PathVariable String id) throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    List<JsonNode> processes =
        run.sandbox().isEmpty() ? List.of() : List.copyOf(nodes.ask(run, "processes").values());
    return new Page<>(processes, Optional.empty());
  }

  @GetMapping("/ports/{port}")
  JsonNode port(
      @PathVariable String id,
      @PathVariable int port,
      @RequestParam(defaultValue = "false") boolean wait)
      throws IOException, InterruptedException {
    if (port < 1 || port > 65535) {
      throw Problem.badInput("a port is from 1 to 65535");
    }
    Run run = Requests.run(runs, id);
    if (!run.wantsSandbox()) {
      throw Problem.conflict("run " + id + " is " + run.state() + ", and has no sandbox");
    }
    return nodes.ask(run, "ports/" + port + "?wait_ms=" + (wait ? LONGEST_WAIT.toMillis() : 0));
  }

  @PostMapping("/commands/{command}/signal")
  ResponseEntity<Void> signal(
      @PathVariable String id,
      @PathVariable String command,
      HttpServletRequest request,
      Caller caller)
      throws IOException, InterruptedException {
    String[] names =
        Stream.of(SignalName.values()).skip(1).map(SignalName::name).toArray(String[]::new);
    String name = Requests.document(request).mapping("signal").require("signal").oneOf(names);
    return send(id, command, SignalName.valueOf(name), caller);
  }

  @PostMapping("/commands/{command}/kill")
  ResponseEntity<Void> kill(@PathVariable String id, @PathVariable String command, Caller caller)
      throws IOException, InterruptedException {
    return send(id, command, SignalName.KILL, caller);
  }

  /** A PUT, as the server would read the body of a POST with a query for form fields. */
  @PutMapping("/commands/{command}/input")
  ResponseEntity<Void> input(
      @PathVariable String id,
      @PathVariable String command,
      @RequestParam(defaultValue = "false") boolean close,
      HttpServletRequest request)
      throws IOException, InterruptedException {
    byte[] bytes = Requests.body(request);
    control.feed(Requests.run(runs, id).id(), command, bytes, close);
    return ResponseEntity.noContent().build();
  }

  @PutMapping("/commands/{command}/terminal")
  ResponseEntity<Void> resize(
      @PathVariable String id, @PathVariable String command, HttpServletRequest request)
      throws IOException, InterruptedException {
    Terminal size = CommandOrder.terminal(Requests.document(request));
    control.resize(Requests.run(runs, id).id(), command, size);
    return ResponseEntity.noContent().build();
  }

  @GetMapping("/commands/{command}/trace")
  TraceView trace(@PathVariable String id, @PathVariable String command)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    List<OutputSummary> summaries = CommandControl.find(run, command).outputs();
    outputs.catchUp();
    TraceView view =
        new TraceView(
            new ArrayList<>(),
            new ArrayList<>(),
            summaries.stream().mapToLong(OutputSummary::getUntraced).sum());
    outputs.forEachTrace(
        run.id(),
        command,
        trace -> {
          trace.getPrograms().forEach(program -> view.programs().add(AvroJson.of(program)));
          view.reads().addAll(trace.getReads());
        });
    return view;
  }

  private ResponseEntity<Void> send(String id, String command, SignalName signal, Caller caller)
      throws IOException, InterruptedException {
    control.signal(Requests.run(runs, id).id(), command, signal, caller);
    return ResponseEntity.noContent().build();
  }
}
