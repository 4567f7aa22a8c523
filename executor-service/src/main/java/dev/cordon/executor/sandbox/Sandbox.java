package dev.cordon.executor.sandbox;

import dev.cordon.schemas.run.SandboxPath;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A running sandbox. Safe for many threads; its commands run side by side. */
public interface Sandbox extends AutoCloseable {
  /** Each protection in force, and by what means. */
  Map<Protection, String> enforced();

  /** What was asked for and is not quite so, such as a read-only path that does not exist. */
  List<String> warnings();

  /** Starts a command without waiting for it. Every failure arrives as its {@link Outcome}. */
  Command start(CommandSpec spec, CommandListener listener);

  /**
   * Runs an image's own program beside this sandbox, as a service. It gets a sandbox of its own,
   * with the same limits, no workspace and no exec gate, which ends with it or with this one. Its
   * volumes and {@code /run} start empty and are writable. Once it listens on {@code port}, so does
   * this sandbox's loopback. Waits for its sandbox to start; every failure arrives as its {@link
   * Outcome}.
   */
  Command startImage(String image, int port, Map<String, String> env, CommandListener listener);

  /**
   * Opens a regular file as a command would see it. The caller closes the stream.
   *
   * @throws FileException when a command could not read it either
   */
  InputStream read(SandboxPath path) throws IOException;

  /**
   * Writes a file as a command would, making missing folders. The file keeps its mode, and its old
   * bytes until all of {@code content} has arrived.
   *
   * @throws FileException when a command could not write it either
   */
  void write(SandboxPath path, InputStream content) throws IOException;

  /** All else that can be done with its files. */
  FileTree tree();

  /**
   * The live processes of all commands. Past a few hundred with long arguments, it is cut short.
   */
  List<SandboxProcess> processes() throws IOException;

  /**
   * Connects to a TCP port on the sandbox's loopback.
   *
   * @throws java.net.ConnectException when nothing listens there
   */
  Connection connect(int port) throws IOException;

  /** Waits until a port on the sandbox's loopback takes connections; false if time runs out. */
  boolean awaitPort(int port, Duration timeout) throws IOException;

  /**
   * Listens on a port of the sandbox's loopback, until the result is closed. Each connection goes
   * to the handler on a thread of its own, and the handler closes it.
   */
  Closeable listen(int port, Consumer<Connection> handler) throws IOException;

  /**
   * Completes, with the reason, if the sandbox dies before {@link #close()} is called. It must be
   * closed all the same.
   */
  CompletableFuture<String> lost();

  /**
   * Returns once no process of the sandbox is left. Commands that still ran end as {@link
   * Outcome.Killed}, and the server's user can read and remove the workspace and the state folder.
   * May be called again.
   */
  @Override
  void close() throws IOException;
}
