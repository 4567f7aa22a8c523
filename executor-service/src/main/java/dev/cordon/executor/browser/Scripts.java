package dev.cordon.executor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The programs that this package has run in a sandbox. */
public final class Scripts {
  /** The Bash that starts Chromium. It is never a file, so no command can change it. */
  public static final String LAUNCHER = read("launch.bash");

  /** An expression whose value is an object of functions. */
  static final String PAGE = read("page.js");

  private Scripts() {}

  private static String read(String name) {
    try (InputStream in = Objects.requireNonNull(Scripts.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
