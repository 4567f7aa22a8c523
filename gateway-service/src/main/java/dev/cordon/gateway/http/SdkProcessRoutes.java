package dev.cordon.gateway.http;

import dev.cordon.gateway.intake.CommandControl;
import dev.cordon.gateway.sdk.Commands;
import dev.cordon.gateway.sdk.Envelopes;
import dev.cordon.gateway.sdk.Processes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.platform.identity.Caller;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Commands and terminals, as the SDKs call them. */
@RestController
@RequestMapping("/process.Process")
public class SdkProcessRoutes implements SdkRoutes {
  private final SdkCalls calls;
  private final Commands commands;
  private final CommandControl control;

  SdkProcessRoutes(SdkCalls calls, Commands commands, CommandControl control) {
    this.calls = calls;
    this.commands = commands;
    this.control = control;
  }

  @PostMapping("/Start")
  void start(HttpServletRequest request, HttpServletResponse response, Caller caller)
      throws IOException, InterruptedException {
    commands.start(
        calls.sandbox(request),
        Connect.first(request),
        Connect.timeout(request),
        caller,
        Connect.stream(response));
  }

  @PostMapping("/Connect")
  void connect(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    commands.connect(
        calls.sandbox(request),
        Connect.first(request),
        Connect.timeout(request),
        Connect.stream(response));
  }

  @PostMapping("/List")
  Map<String, Object> list(HttpServletRequest request) throws IOException {
    return Map.of("processes", Processes.list(calls.sandbox(request)));
  }

  @PostMapping("/SendInput")
  Map<String, Object> sendInput(HttpServletRequest request)
      throws IOException, InterruptedException {
    return act(
        request, (run, id, message) -> control.feed(run, id, Processes.inputIn(message), false));
  }

  @PostMapping("/CloseStdin")
  Map<String, Object> closeStdin(HttpServletRequest request)
      throws IOException, InterruptedException {
    return act(request, (run, id, message) -> control.feed(run, id, new byte[0], true));
  }

  @PostMapping("/Update")
  Map<String, Object> resize(HttpServletRequest request) throws IOException, InterruptedException {
    return act(
        request, (run, id, message) -> control.resize(run, id, Processes.terminalIn(message)));
  }

  @PostMapping("/SendSignal")
  Map<String, Object> signal(HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    return act(
        request,
        (run, id, message) -> {
          try {
            control.signal(run, id, Processes.signalIn(message), caller);
          } catch (Problem refused) {
            Processes.selected(calls.sandbox(request), message); // Not found, if it has just ended.
            throw refused;
          }
        });
  }

  /** The first message selects the command, and each later one may bring input. */
  @PostMapping("/StreamInput")
  void streamInput(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = calls.sandbox(request);
    InputStream in = request.getInputStream();
    JsonNode first =
        Envelopes.read(in).orElseThrow(() -> Problem.badInput("the stream has no message"));
    String id = Processes.selected(run, first.path("start")).id();
    for (Optional<JsonNode> next = Envelopes.read(in);
        next.isPresent();
        next = Envelopes.read(in)) {
      if (next.get().has("data")) {
        control.feed(run.id(), id, Processes.inputIn(next.get().get("data")), false);
      }
    }
    Envelopes.Writer out = Connect.stream(response);
    out.send(Map.of());
    out.end();
  }

  @FunctionalInterface
  private interface Act {
    void on(RunId run, String command, JsonNode message) throws IOException, InterruptedException;
  }

  private Map<String, Object> act(HttpServletRequest request, Act act)
      throws IOException, InterruptedException {
    Run run = calls.sandbox(request);
    JsonNode message = Connect.unary(request);
    act.on(run.id(), Processes.selected(run, message).id(), message);
    return Map.of();
  }
}
