package dev.cordon.cli.terminal;

import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A process's three streams.
 *
 * @param keyboard whether a person types what {@code in} gives
 */
public record Terminal(InputStream in, boolean keyboard, Screen out, Screen err) {
  /** This process's own. */
  public static Terminal system(Map<String, String> environment) {
    boolean colour = showsColour(environment);
    return new Terminal(
        System.in,
        isTerminal(0),
        screen(FileDescriptor.out, isTerminal(1), colour),
        screen(FileDescriptor.err, isTerminal(2), colour));
  }

  public void flush() {
    out.flush();
    err.flush();
  }

  /** The old console of Windows prints escapes as text, and sets neither variable. */
  static boolean showsColour(Map<String, String> environment) {
    return environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"))
        && (!Host.isWindows()
            || environment.containsKey("WT_SESSION")
            || environment.containsKey("TERM"));
  }

  private static Screen screen(FileDescriptor descriptor, boolean terminal, boolean colour) {
    // Java sets one of these to the console's code page.
    String codePage =
        System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding"));
    return new Screen(
        new BufferedOutputStream(new FileOutputStream(descriptor)),
        terminal && Host.isWindows() && codePage != null && Charset.isSupported(codePage)
            ? Charset.forName(codePage)
            : StandardCharsets.UTF_8,
        terminal,
        terminal && colour);
  }

  /** Java can tell only whether input and output are both terminals, so it is asked last. */
  private static boolean isTerminal(int descriptor) {
    String byLauncher = System.getProperty("cordon.terminals");
    if (byLauncher != null) {
      return byLauncher.contains(Integer.toString(descriptor));
    }
    if (!Host.isLinux()) {
      return hasConsole();
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/")
          || device.startsWith("/dev/tty")
          || device.equals("/dev/console");
    } catch (IOException noProc) {
      return hasConsole();
    }
  }

  /** JDK 22 to 24 have a console on a pipe too, and a method that tells the two apart. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    Console console = System.console();
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJava) {
      return true;
    }
  }
}
