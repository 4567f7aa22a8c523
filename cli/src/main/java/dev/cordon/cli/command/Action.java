package dev.cordon.cli.command;

import java.io.IOException;

/** One command. Picocli fills in its fields from the command line. */
public interface Action {
  /** Does the command, and returns its exit code. An expected failure is a {@code Problem}. */
  int run(Session session) throws IOException;
}
