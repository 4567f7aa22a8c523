package dev.cordon.cli.terminal;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
    boolean colour =
        environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM"));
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

  private static Screen screen(FileDescriptor descriptor, boolean terminal, boolean colour) {
    return new Screen(
        new BufferedOutputStream(new FileOutputStream(descriptor)), terminal, terminal && colour);
  }

  /** Java can tell only whether input and output are both terminals; Linux tells of each. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/")
          || device.startsWith("/dev/tty")
          || device.equals("/dev/console");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }
}
