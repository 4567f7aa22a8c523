package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Problem;
import java.io.IOException;

/** Reads a secret from standard input, or from the keyboard without showing it. */
final class Unseen {
  private Unseen() {}

  @SuppressWarnings("SystemConsoleNull") // It is null on the oldest Java that this runs on.
  static byte[] read(Session session, String prompt, int limit) throws IOException {
    if (!session.terminal().keyboard()) {
      return session.terminal().in().readNBytes(limit);
    }
    java.io.Console console = System.console();
    if (console == null) {
      throw Problem.badInput("bad_secret", "the value would show as you type it; pipe it in");
    }
    char[] typed = console.readPassword("%s: ", prompt);
    return typed == null ? new byte[0] : new String(typed).getBytes(UTF_8);
  }
}
