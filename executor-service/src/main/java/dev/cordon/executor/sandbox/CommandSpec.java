package dev.cordon.executor.sandbox;

import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A command to run in a fresh Bash. Not a record, so that its values never reach a log. */
public final class CommandSpec {
  private final String text;
  private final Duration timeout;
  private final SandboxPath cwd;
  private final Map<String, String> env;
  private final List<SandboxPath> path;
  private final byte[] stdin;
  private final boolean streamsInput;
  private final boolean isolated;
  private final Optional<TerminalSize> terminal;

  private CommandSpec(Builder builder) {
    text = builder.text;
    timeout = builder.timeout;
    cwd = builder.cwd;
    env = builder.env;
    path = builder.path;
    stdin = builder.stdin;
    streamsInput = builder.streamsInput;
    isolated = builder.isolated;
    terminal = builder.terminal;
    if (streamsInput && stdin.length > 0) {
      throw new IllegalArgumentException("input is either given whole or streamed");
    }
  }

  /** A command in the checkout, with empty input, until told otherwise. */
  public static Builder builder(String text, Duration timeout) {
    return new Builder(text, timeout);
  }

  public String text() {
    return text;
  }

  public Duration timeout() {
    return timeout;
  }

  public SandboxPath cwd() {
    return cwd;
  }

  /** Variables set over the sandbox's own. */
  public Map<String, String> env() {
    return env;
  }

  /** Folders put before {@code PATH}. */
  public List<SandboxPath> path() {
    return path;
  }

  public byte[] stdin() {
    return stdin.clone();
  }

  public boolean isolated() {
    return isolated;
  }

  public boolean streamsInput() {
    return streamsInput;
  }

  public Optional<TerminalSize> terminal() {
    return terminal;
  }

  /** Collects the optional parts. */
  public static final class Builder {
    private final String text;
    private final Duration timeout;
    private SandboxPath cwd = SandboxPath.PROJECT;
    private Map<String, String> env = Map.of();
    private List<SandboxPath> path = List.of();
    private byte[] stdin = new byte[0];
    private boolean streamsInput;
    private boolean isolated;
    private Optional<TerminalSize> terminal = Optional.empty();

    private Builder(String text, Duration timeout) {
      this.text = text;
      this.timeout = timeout;
    }

    public Builder cwd(SandboxPath folder) {
      cwd = folder;
      return this;
    }

    public Builder env(Map<String, String> variables) {
      env = Map.copyOf(variables);
      return this;
    }

    public Builder path(List<SandboxPath> folders) {
      path = List.copyOf(folders);
      return this;
    }

    public Builder stdin(byte[] bytes) {
      stdin = bytes.clone();
      return this;
    }

    /** Keeps the input open for {@link Command#input()}. */
    public Builder streamInput() {
      streamsInput = true;
      return this;
    }

    /** Gives it a terminal: its input is streamed, and all its output comes as standard output. */
    public Builder terminal(TerminalSize size) {
      terminal = Optional.of(size);
      return streamInput();
    }

    /** Starts it only in a sandbox that enforces {@link Protection#SEPARATION}. */
    public Builder isolated() {
      isolated = true;
      return this;
    }

    public CommandSpec build() {
      return new CommandSpec(this);
    }
  }
}
