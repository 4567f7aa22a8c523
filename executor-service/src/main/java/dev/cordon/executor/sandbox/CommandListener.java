package dev.cordon.executor.sandbox;

import dev.cordon.schemas.run.SandboxPath;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Hears what one command does. Calls come in order and one at a time, and may block: that slows
 * this command and no other. A listener that throws has its command killed.
 */
@FunctionalInterface
public interface CommandListener {
  /** Where a command wrote. */
  enum Stream {
    STDOUT,
    STDERR
  }

  /** The command is running. Comes before any output, and never for one that does not start. */
  default void started(int pid) {}

  /**
   * The command wrote these bytes, which are the listener's to keep. All that its shell wrote comes
   * before the outcome; what the processes that it left behind write comes after.
   */
  void output(Stream stream, byte[] bytes);

  /**
   * A watched program waits to start, and the command's time-out stands still until the answer.
   * Anything but {@link GateAnswer.Allow} keeps it from starting. The sandbox cancels the future if
   * the caller ends first.
   */
  default CompletableFuture<GateAnswer> ask(Exec exec) {
    return CompletableFuture.completedFuture(new GateAnswer.Deny("nothing can allow this program"));
  }

  /** These programs were let through the gate, in this order. */
  default void executed(List<Exec> execs) {}

  /** These workspace files were opened for reading, each for the first time in this command. */
  default void read(List<SandboxPath> files) {}
}
