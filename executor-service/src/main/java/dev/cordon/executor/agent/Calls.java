package dev.cordon.executor.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.cli.Harness;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.output.Transcript;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.ToolCalled;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Answers one session's relays: its hook, which asks for each tool call, and its shell. */
final class Calls {
  private static final Duration LOOK_AGAIN = Duration.ofMillis(100);
  private static final int MAX_TEXT_BYTES = 200 << 10;
  private static final int REFUSED_BY_HOOK = 2;
  private static final int CANNOT_RUN = 126;
  private static final int TIMED_OUT = 124;

  private final Shift shift;
  private final Map<String, ShellCall> calls = new ConcurrentHashMap<>();
  private final AtomicInteger count = new AtomicInteger();
  private final Object numbering = new Object();
  private volatile boolean closed;

  Calls(Shift shift) {
    this.shift = shift;
  }

  Optional<ShellCall> find(String command) {
    return Optional.ofNullable(calls.get(command));
  }

  /** Whether any call is on its way to starting. */
  boolean areWaiting() {
    return calls.values().stream().anyMatch(ShellCall::isWaiting);
  }

  void close() {
    closed = true;
    calls.values().forEach(ShellCall::abandon);
  }

  /** Serves a relay's connection, and closes it. */
  void serve(Connection connection) {
    RelayLine line = new RelayLine(connection.input(), connection.output());
    try (connection) {
      try {
        String word = line.lastWord();
        if (connection.owner().filter(shift::isAnotherCommand).isPresent()) {
          line.exit(REFUSED_BY_HOOK, "cordon: only the agent's own program may call this.");
        } else if (word.equals(Harness.HOOK)) {
          hook(line);
        } else {
          shell(line, word);
        }
      } catch (IOException | RunFailure e) {
        line.exit(REFUSED_BY_HOOK, "cordon: this call is refused: " + e.getMessage());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void hook(RelayLine line) throws IOException, InterruptedException {
    ToolCall call =
        ToolCall.parse(line.input())
            .orElseThrow(() -> new IOException("the hook's input is not a tool call"));
    line.watch();
    boolean impatient = shift.cli().isImpatient();
    if (impatient) {
      shift.tell(Transcript.Kind.call, call.tool(), call.input().toString());
    }
    Optional<String> refusal = call.isShell(impatient) ? request(call, line) : record(call);
    if (refusal.isPresent()) {
      if (impatient) {
        shift.tell(Transcript.Kind.result, call.tool(), refusal.get());
      }
      line.print(false, ToolCall.deny(refusal.get()));
    }
    line.exit(0);
  }

  /** Puts a call on the log before it is made, or says why it may not be. */
  private Optional<String> record(ToolCall call) throws IOException, InterruptedException {
    Masker masker = shift.masker();
    ToolCalled.Builder event =
        ToolCalled.newBuilder()
            .setSession(shift.id())
            .setTool(Excerpt.of(masker.mask(call.tool()), 200))
            .setInput(Excerpt.of(masker.mask(call.input().toString()), 2000))
            .setEdits(
                call.edits().stream()
                    .limit(100)
                    .map(path -> Excerpt.of(masker.mask(path), 500))
                    .toList());
    synchronized (numbering) {
      return shift.propose(event.setNumber(shift.run().agent().tools().size() + 1).build());
    }
  }

  /** Waits for the decision on a shell call, and gives the hook its ticket or says why not. */
  private Optional<String> request(ToolCall call, RelayLine line)
      throws IOException, InterruptedException {
    String text = call.text();
    if (text.isBlank() || text.contains("\0") || text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
      return Optional.of(
          "A command is Bash text of at most "
              + Sizes.format(MAX_TEXT_BYTES)
              + ", with no NUL. Write long content to a file first.");
    }
    if (shift.holdsSecret(text) || shift.holdsSecret(call.cwd())) {
      return Optional.of(
          "This command holds a secret's value, and commands are on the record. Use the secret's variable instead.");
    }
    ShellCall shell = new ShellCall(shift.session().call(count.incrementAndGet()));
    calls.put(shell.id(), shell);
    boolean cleared = false;
    try {
      Optional<String> refusal = shift.propose(requested(shell.id(), call));
      if (refusal.isPresent()) {
        // The sandbox is about to end, and a refusal would only send the model another way.
        await(line, run -> !run.keeping().isPausing());
        return refusal;
      }
      Command command =
          commandOf(await(line, run -> !commandOf(run, shell).action().isOpen()), shell);
      if (command.action().isOpen()) {
        if (!shift.isCutShort()) {
          shift.propose(new ActionDropped(shell.id(), "the agent's hook ended first"));
        }
        throw new IOException("no decision was reached");
      }
      cleared = command.awaitsStart() && !line.isGone();
      if (!cleared) {
        return Optional.of(ShellCall.explain(command));
      }
      line.print(false, call.allowAs(shell.ticket()));
      return Optional.empty();
    } finally {
      if (!cleared) {
        shell.abandon();
        calls.remove(shell.id());
      }
    }
  }

  private void shell(RelayLine line, String text) throws IOException, InterruptedException {
    ShellCall call =
        calls.values().stream().filter(it -> text.contains(it.ticket())).findFirst().orElse(null);
    if (call == null || !call.attach(line)) {
      line.exit(
          CANNOT_RUN,
          "cordon: this call did not get through Cordon's hook, so nothing of it ran. Make it again.");
      return;
    }
    line.watch();
    try {
      Command command = commandOf(await(line, run -> !commandOf(run, call).isOpen()), call);
      while (command.isOpen() && !shift.isCutShort()) {
        shift.kill(call.id(), "the agent stopped waiting for it");
        command = commandOf(shift.await(LOOK_AGAIN, run -> !commandOf(run, call).isOpen()), call);
      }
      if (command.state() == CommandState.exited) {
        line.exit(command.exitCode().orElseThrow());
      } else {
        line.exit(
            command.state() == CommandState.timed_out ? TIMED_OUT : CANNOT_RUN,
            ShellCall.explain(command));
      }
    } finally {
      calls.remove(call.id());
    }
  }

  private CommandRequested requested(String id, ToolCall call) throws IOException {
    Run run = shift.run();
    return CommandRequested.newBuilder(run.commands().find(shift.id()).orElseThrow().request())
        .setCommand(id)
        .setKind(CommandKind.command)
        .setText(call.text())
        .setCwd(SandboxPath.of(call.cwd()).value())
        .setBackground(call.isBackground())
        .setTimeoutMs(call.timeoutMs(run.terms().getLimits().getCommandTimeoutMs()))
        .build();
  }

  /** The run once the condition holds, or once nobody waits for it. */
  private Run await(RelayLine line, Predicate<Run> condition)
      throws IOException, InterruptedException {
    while (true) {
      Run run = shift.await(LOOK_AGAIN, condition);
      if (condition.test(run) || line.isGone() || closed) {
        return run;
      }
    }
  }

  private static Command commandOf(Run run, ShellCall call) {
    return run.commands().find(call.id()).orElseThrow();
  }
}
