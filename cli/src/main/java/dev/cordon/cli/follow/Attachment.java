package dev.cordon.cli.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.RawMode;
import dev.cordon.cli.terminal.Terminal;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends this process's input, and its terminal's size, to a command from the moment it starts. */
public final class Attachment implements Watcher, AutoCloseable {
  private static final int PIECE_BYTES = 64 * 1024;

  /** Ctrl-], typed this many times in a row, leaves a command that heeds no key. */
  private static final int LEAVE_KEY = 0x1d;

  private static final int LEAVE_PRESSES = 3;

  private final Api api;
  private final String path;
  private final Terminal terminal;
  private final OneCommand output;
  private final @Nullable RawMode raw;
  private final Thread onSignal = new Thread(() -> signal("HUP"), "hang-up");
  private volatile @Nullable String broken;
  private boolean attached;
  private int presses;

  /** The command at {@code path} in the API is hung up on if this process ends before it. */
  public Attachment(Api api, String path, Terminal terminal, OneCommand output, boolean tty) {
    this.api = api;
    this.path = path;
    this.terminal = terminal;
    this.output = output;
    this.raw = tty ? new RawMode(terminal) : null;
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  public static Json terminalSize() throws IOException {
    RawMode.Size size = RawMode.size();
    return Json.object().with("columns", size.columns()).with("rows", size.rows());
  }

  /** Why the command was killed before it had all its input, if it was. */
  public Optional<String> broken() {
    return Optional.ofNullable(broken);
  }

  @Override
  public boolean concerns(Json line) {
    return output.concerns(line);
  }

  @Override
  public void show(Json line) {
    output.show(line);
    if (!attached && output.hasStarted()) {
      attached = true;
      attach();
    }
  }

  @Override
  public boolean hasSeenEnough() {
    return output.hasSeenEnough();
  }

  @Override
  public void close() {
    if (raw != null) {
      raw.close();
    }
    if (output.hasSeenEnough()) {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }

  private void attach() {
    if (raw != null) {
      try {
        raw.enter();
      } catch (IOException e) {
        throw Problem.failed("no_terminal", String.valueOf(e.getMessage()));
      }
      RawMode.onResize(this::resize);
    }
    Thread feeder = new Thread(this::feed, "input");
    feeder.setDaemon(true);
    feeder.start();
  }

  /** Input that breaks off must not pass for the whole of it, so then the command is killed. */
  private void feed() {
    if (raw != null) {
      resize(); // It may have changed while the command waited.
    }
    try {
      byte[] buffer = new byte[PIECE_BYTES];
      for (int count = terminal.in().read(buffer); count >= 0; count = terminal.in().read(buffer)) {
        byte[] piece = Arrays.copyOf(buffer, count);
        if (raw != null && asksToLeave(piece)) {
          signal("KILL");
          System.exit(1);
        }
        api.sendOnce("PUT", path + "/input", piece);
      }
      api.sendOnce("PUT", path + "/input?close=true", new byte[0]);
    } catch (IOException | Problem e) {
      if (!(e instanceof Problem problem && problem.word().equals("conflict"))) {
        broken = e.getMessage();
        signal("KILL");
      }
    }
  }

  private boolean asksToLeave(byte[] keys) {
    for (int i = 0; i < keys.length && presses < LEAVE_PRESSES; i++) {
      presses = keys[i] == LEAVE_KEY ? presses + 1 : 0;
    }
    return presses == LEAVE_PRESSES;
  }

  private synchronized void resize() {
    try {
      api.sendOnce("PUT", path + "/terminal", terminalSize().toString().getBytes(UTF_8));
    } catch (IOException | Problem gone) {
      // The command or the terminal has gone, which the stream or the input will tell.
    }
  }

  /** A command that has not started takes no signal but KILL. */
  private void signal(String name) {
    Json body = Json.object().with("signal", output.hasStarted() ? name : "KILL");
    try {
      api.sendOnce("POST", path + "/signal", body.toString().getBytes(UTF_8));
    } catch (Problem gone) {
      // It has ended, or the server is away and its time-out will end it.
    }
  }
}
