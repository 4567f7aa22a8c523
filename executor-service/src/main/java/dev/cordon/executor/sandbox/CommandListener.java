package dev.cordon.executor.sandbox;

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
}
