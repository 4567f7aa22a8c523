package dev.cordon.executor.sandbox;

import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** A command that a sandbox was asked to run. */
public interface Command {
  /** Its shell's process id, as the sandbox sees it; empty until it has started. */
  OptionalInt pid();

  /** Completes, never exceptionally, when its shell has ended or cannot start. */
  CompletableFuture<Outcome> outcome();

  /** Ends every process of the command, also those that outlived its shell. Does not wait. */
  void kill();
}
