package dev.cordon.system.cluster;

import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/**
 * A server's process, which can be ended and started again. Its output is in {@code target/logs}.
 */
public final class Daemon implements AutoCloseable {
  private final String name;
  private final ProcessBuilder builder;
  private final Callable<Boolean> ready;
  private final Path log;
  private final Thread atExit = new Thread(this::end);
  private volatile Process process;

  /** Starts it, and does not wait. */
  public Daemon(
      String name, List<String> command, Map<String, String> variables, Callable<Boolean> ready) {
    this.name = name;
    this.ready = ready;
    try {
      log = Files.createDirectories(Path.of("target/logs")).resolve(name + ".log");
      Files.deleteIfExists(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().putAll(variables);
    start();
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  public String name() {
    return name;
  }

  public Path log() {
    return log;
  }

  public void start() {
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Daemon await() {
    Wait.until(name + " is ready; see " + log, () -> !isAlive() || ready.call());
    if (!isAlive()) {
      throw new AssertionError(name + " has ended:\n" + lastWords());
    }
    return this;
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** As {@code kill}, and waits for its exit code. */
  public int stop() {
    process.destroy();
    Wait.until(name + " has stopped", () -> !isAlive());
    return process.exitValue();
  }

  /** Sends a signal, such as {@code STOP} or {@code CONT}. */
  public void signal(String signal) {
    Programs.run(Path.of("."), "sh", "-c", "kill -s " + signal + " " + process.pid());
  }

  @Override
  public void close() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook has run, or is running.
    }
  }

  private void end() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
  }

  private String lastWords() {
    try {
      List<String> lines = Files.readAllLines(log);
      return String.join("\n", lines.subList(Math.max(0, lines.size() - 40), lines.size()));
    } catch (IOException e) {
      return "see " + log;
    }
  }
}
