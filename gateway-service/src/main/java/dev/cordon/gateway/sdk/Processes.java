package dev.cordon.gateway.sdk;

import dev.cordon.gateway.intake.CommandOrder;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.SignalName;
import dev.cordon.schemas.avro.Terminal;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the SDKs' messages about processes, each of which is a command. */
public final class Processes {
  /** Linux gives out no pid from here on. */
  private static final int BEYOND_PIDS = 1 << 22;

  private static final Pattern SHELL = Pattern.compile("(/usr)?(/bin/)?(ba)?sh");

  private Processes() {}

  /**
   * The command that starts a process. The protocol does not say whether the program waits for it,
   * so a terminal and one with no time-out are in the background, and any other is held to the
   * policy's limit.
   */
  public static CommandOrder order(Run run, JsonNode start, Optional<Duration> timeout) {
    JsonNode process = start.path("process");
    Optional<JsonNode> terminal = Fields.get(start, "pty");
    boolean background = timeout.isEmpty() || terminal.isPresent();
    long limit = background ? Long.MAX_VALUE : run.terms().getLimits().getCommandTimeoutMs();
    String cwd = Fields.text(process, "cwd").orElse("");
    if (cwd.indexOf('\0') >= 0) {
      throw Problem.badInput("'cwd' holds a NUL character");
    }
    Map<String, Object> order = new HashMap<>();
    order.put("command", textOf(process));
    order.put("cwd", SandboxPath.fromHome(cwd).value());
    order.put("env", Fields.mapping(process, "envs").textMap());
    order.put("background", background);
    order.put("stream_input", Fields.flag(start, "stdin").orElse(true));
    timeout.ifPresent(time -> order.put("timeout", Math.min(time.toMillis(), limit) + "ms"));
    terminal.ifPresent(pty -> order.put("terminal", sizeOf(pty)));
    return CommandOrder.read(Fields.document(order));
  }

  /**
   * The number by which a program knows a command. One that is held for approval has no process
   * yet, and the SDKs soon give up on a start that has no pid, so it gets a number that is none.
   */
  static Optional<Integer> pidOf(Command command) {
    return wasHeld(command.action())
        ? Optional.of(BEYOND_PIDS + command.seq())
        : command.start().map(CommandStarted::getPid);
  }

  static boolean wasHeld(Action action) {
    return action.state() == Action.State.held || action.approval().isPresent();
  }

  /** A command's own action, and those of its programs and connections. */
  static Stream<Action> actionsOf(Run run, String command) {
    return run.actions().all().stream().filter(it -> it.command().equals(Optional.of(command)));
  }

  /** The open command that a message selects. */
  public static Command selected(Run run, JsonNode message) {
    int pid =
        Fields.count(message.path("process"), "pid")
            .orElseThrow(() -> Problem.badInput("name the process by its pid"));
    return open(run)
        .filter(command -> pidOf(command).equals(Optional.of(pid)))
        .findFirst()
        .orElseThrow(() -> Problem.notFound("there is no command with the pid " + pid));
  }

  /** The gateway does not know their variables' values. */
  public static List<Map<String, Object>> list(Run run) {
    return open(run)
        .map(
            command ->
                Map.<String, Object>of(
                    "pid",
                    pidOf(command).orElseThrow(),
                    "config",
                    Map.of(
                        "cmd", "/bin/bash",
                        "args", List.of("-l", "-c", command.request().getText()),
                        "cwd", command.request().getCwd())))
        .toList();
  }

  @SuppressWarnings("UnusedException")
  public static byte[] inputIn(JsonNode message) {
    JsonNode input = message.path("input");
    String text = Fields.text(input, "stdin").or(() -> Fields.text(input, "pty")).orElse("");
    try {
      return Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException e) {
      throw Problem.badInput("the input is not base64");
    }
  }

  public static Terminal terminalIn(JsonNode message) {
    return CommandOrder.terminal(Fields.document(sizeOf(message.path("pty"))));
  }

  public static SignalName signalIn(JsonNode message) {
    return switch (message.path("signal").toString().replace("\"", "")) {
      case "SIGNAL_SIGKILL", "9" -> SignalName.KILL;
      case "SIGNAL_SIGTERM", "15" -> SignalName.TERM;
      default -> throw Problem.badInput("'signal' is SIGNAL_SIGKILL or SIGNAL_SIGTERM");
    };
  }

  private static Stream<Command> open(Run run) {
    return run.commands().open().stream()
        .filter(it -> it.request().getKind() == CommandKind.command && pidOf(it).isPresent());
  }

  /** Each command gets a fresh Bash anyway. A login would replace the sandbox's PATH. */
  private static String textOf(JsonNode process) {
    String program =
        Fields.text(process, "cmd").orElseThrow(() -> Problem.badInput("the process has no 'cmd'"));
    List<String> args = Fields.texts(process, "args");
    if (SHELL.matcher(program).matches() && args.equals(List.of("-i", "-l"))) {
      return "bash -i";
    }
    if (SHELL.matcher(program).matches()
        && args.size() == 3
        && args.subList(0, 2).equals(List.of("-l", "-c"))) {
      return args.get(2);
    }
    return ShellWords.join(Stream.concat(Stream.of(program), args.stream()).toList());
  }

  private static Map<String, Integer> sizeOf(JsonNode pty) {
    return Map.of(
        "columns", Fields.count(pty.path("size"), "cols").orElse(0),
        "rows", Fields.count(pty.path("size"), "rows").orElse(0));
  }
}
