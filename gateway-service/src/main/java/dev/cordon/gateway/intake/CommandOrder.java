package dev.cordon.gateway.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.Terminal;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** An external agent's request for a command, read and checked. */
public record CommandOrder(
    String id,
    String text,
    SandboxPath cwd,
    CommandInputs inputs,
    Optional<Duration> timeout,
    boolean background,
    boolean streamsInput,
    Optional<Terminal> terminal,
    boolean waits) {

  /** The text must fit in an event, and again in the request for its approval. */
  private static final int MAX_TEXT_BYTES = 100 * 1024;

  /** Reads a request whose folder is the run's checkout, or relative to that. */
  public static CommandOrder read(Value document, Run run) {
    CommandOrder usual = read(document);
    // A command from before the run adopted a clone is still the same one when it is sent again.
    boolean repeats =
        run.commands()
            .find(usual.id())
            .filter(earlier -> earlier.request().getCwd().equals(usual.cwd().value()))
            .isPresent();
    return repeats || run.cloneFolder().isEmpty() ? usual : read(document, run.checkout());
  }

  /** Reads a request for which it does not matter where the checkout is. */
  public static CommandOrder read(Value document) {
    return read(document, SandboxPath.PROJECT);
  }

  private static CommandOrder read(Value document, SandboxPath checkout) {
    Mapping body =
        document.mapping(
            "command",
            "id",
            "cwd",
            "env",
            "stdin",
            "timeout",
            "background",
            "wait",
            "stream_input",
            "terminal");
    Optional<Terminal> terminal = body.get("terminal").map(CommandOrder::terminal);
    boolean streams =
        terminal.isPresent() || body.get("stream_input").map(Value::bool).orElse(false);
    if (streams && body.get("stdin").isPresent()) {
      throw body.require("stdin")
          .error("a command with 'terminal' or 'stream_input' gets its input from the input route");
    }
    return new CommandOrder(
        body.get("id")
            .map(CommandOrder::id)
            .orElseGet(() -> TaskIntake.idFor(UUID.randomUUID().toString())),
        text(body.require("command")),
        body.get("cwd").map(CommandOrder::folder).map(checkout::resolve).orElse(checkout),
        CommandInputs.of(
            body.get("env").map(TaskReader::env).orElse(Map.of()),
            body.get("stdin").map(Value::text).orElse("")),
        body.get("timeout").map(CommandOrder::timeout),
        body.get("background").map(Value::bool).orElse(false),
        streams,
        terminal,
        body.get("wait").map(Value::bool).orElse(true));
  }

  /** Reads {@code {columns, rows}}. */
  public static Terminal terminal(Value value) {
    Mapping size = value.mapping("columns", "rows");
    Terminal terminal =
        new Terminal(size.require("columns").integer(), size.require("rows").integer());
    if (Math.min(terminal.getColumns(), terminal.getRows()) < 1
        || Math.max(terminal.getColumns(), terminal.getRows()) > 65535) {
      throw value.error("a terminal has 1 to 65535 columns and rows");
    }
    return terminal;
  }

  private static String id(Value value) {
    if (!RunId.isValid(value.text())) {
      throw value.error("'id' must be " + RunId.RULE);
    }
    return value.text();
  }

  private static String text(Value value) {
    String text = TaskReader.command(value);
    if (text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
      throw value.error(
          "'command' is over the limit of " + MAX_TEXT_BYTES + " bytes; write a file and run that");
    }
    return text;
  }

  private static String folder(Value value) {
    if (value.text().indexOf('\0') >= 0 || value.text().length() > 4096) {
      throw value.error("'cwd' must be a path of at most 4096 characters, with no NUL");
    }
    return value.text();
  }

  private static Duration timeout(Value value) {
    if (value.duration().isZero()) {
      throw value.error("'timeout' must be longer than nothing");
    }
    return value.duration();
  }
}
