package dev.cordon.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands this process's terminal to a command in a sandbox, and takes it back on every exit that a
 * process can notice.
 */
public final class RawMode implements AutoCloseable {
  /** Undoes what a full-screen program may have left on: screen, colour, cursor, mouse, paste. */
  private static final byte[] RESET =
      ("\033[?1047l\033[0m\033(B\033[?25h\033[?7h\033[?1l\033>"
              + "\033[?1000l\033[?1002l\033[?1003l\033[?1004l\033[?1006l\033[?2004l")
          .getBytes(UTF_8);

  private static final Size USUAL = new Size(80, 24);

  /** A terminal's size in characters. */
  public record Size(int columns, int rows) {}

  private final Terminal terminal;
  private final Thread onSignal = new Thread(this::restore, "restore-terminal");
  private @Nullable String saved;
  private boolean restored;

  /** Changes nothing until {@link #enter}. */
  public RawMode(Terminal terminal) {
    this.terminal = terminal;
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** A terminal that nobody has sized says that it has no rows. */
  public static Size size() throws IOException {
    String[] parts = stty("size").split(" ", -1);
    Size size = new Size(Integer.parseInt(parts[1]), Integer.parseInt(parts[0]));
    return size.columns() > 0 && size.rows() > 0 ? size : USUAL;
  }

  /** Java's one way to hear of a signal is not a standard class, so it is found by name. */
  public static void onResize(Runnable listener) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      InvocationHandler call =
          (proxy, method, arguments) -> {
            listener.run();
            return null;
          };
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("WINCH"),
              Proxy.newProxyInstance(
                  RawMode.class.getClassLoader(), new Class<?>[] {handler}, call));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Java cannot tell when a terminal is resized", e);
    }
  }

  /** From here on every key goes to the reader as it is typed, Ctrl-C too. */
  public synchronized void enter() throws IOException {
    if (saved == null && !restored) {
      saved = stty("-g");
      stty("raw", "-echo", "-iexten");
      terminal.out().setRaw(true);
      terminal.err().setRaw(true);
    }
  }

  @Override
  public void close() {
    restore();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException exiting) {
      // The hook runs, and finds nothing left to do.
    }
  }

  private synchronized void restore() {
    if (saved != null && !restored) {
      try {
        stty(saved);
        if (terminal.out().isTerminal()) {
          terminal.out().passThrough(RESET);
        }
        terminal.out().setRaw(false);
        terminal.err().setRaw(false);
        terminal.flush();
      } catch (IOException | Screen.Closed gone) {
        // The terminal has hung up, so there is nothing to restore.
      }
    }
    restored = true;
  }

  private static String stty(String... arguments) throws IOException {
    Process stty =
        new ProcessBuilder(Stream.concat(Stream.of("stty"), Stream.of(arguments)).toList())
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .redirectErrorStream(true)
            .start();
    String output = new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
    if (stty.onExit().join().exitValue() != 0) {
      throw new IOException("cannot set up the terminal: " + output);
    }
    return output;
  }
}
