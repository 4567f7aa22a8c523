package dev.cordon.executor.sandbox;

import java.io.OutputStream;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** A command that a sandbox was asked to run. */
public interface Command {
  /** Its shell's process id, as the sandbox sees it; empty until it has started. */
  OptionalInt pid();

  /** Completes, never exceptionally, when its shell has ended or cannot start. */
  CompletableFuture<Outcome> outcome();

  /** Stops its time-out while it waits for a decision, until the result is run, once. */
  Runnable pauseTimeout();

  /** The time since its start, less the time that it has waited for decisions. */
  Duration timeUsed();

  /** Ends every process of the command, also those that outlived its shell. Does not wait. */
  void kill();

  /** Signals every process of the command. */
  void signal(Signal signal);

  /**
   * Completes after {@link #outcome()}, once no process of the command is left and its listener has
   * heard everything. It differs from the outcome when what the shell left behind was ended.
   */
  CompletableFuture<Outcome> finished();

  /**
   * The input of a command that streams it or has a terminal. A write blocks while the command does
   * not read, and fails once it cannot. Closing ends the input.
   */
  OutputStream input();

  /** Resizes its terminal, if it has one. */
  void resize(TerminalSize size);
}
