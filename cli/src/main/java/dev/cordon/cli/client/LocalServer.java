package dev.cordon.cli.client;

import dev.cordon.cli.archive.Archiver;
import dev.cordon.cli.archive.ClassArchive;
import dev.cordon.platform.disk.Disk;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts and stops the server that keeps its state in a home folder. */
public final class LocalServer {
  private static final String MAIN = "dev.cordon.standalone.Standalone";
  private static final List<Integer> USUAL_PORTS = List.of(7470, 7471, 7472);
  private static final Duration START = Duration.ofMinutes(3);
  private static final Duration LOOK = Duration.ofMillis(40);
  private static final Duration STOP = Duration.ofMinutes(1);

  private final Map<String, String> environment;
  private final Home home;

  public LocalServer(Map<String, String> environment, Home home) {
    this.environment = environment;
    this.home = home;
  }

  /** Options for a server that nobody asked for by name: the usual ports if they are free. */
  public static List<String> anyPorts() {
    for (int port : USUAL_PORTS) {
      try {
        new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
      } catch (IOException taken) {
        return List.of("--port", "0");
      }
    }
    return List.of();
  }

  /** The addresses of a server that runs, or is starting and gets ready; none if there is none. */
  public Optional<Json> awaitRunning() {
    Patience patience = new Patience(START, LOOK);
    while (home.pid().isPresent()) {
      Optional<Json> addresses = home.addresses();
      if (addresses.isPresent()) {
        return addresses;
      }
      if (!patience.pause()) {
        throw notReady();
      }
    }
    return Optional.empty();
  }

  /** Starts a server that outlives this process and its terminal, and returns when it is ready. */
  public Json startDetached(List<String> options) {
    return start(options, false).addresses();
  }

  /** Starts a server that stops when this process does, and returns when it is ready. */
  public Started startAttached(List<String> options) {
    return start(options, true);
  }

  /** Whether a server's exit code is that of a stop on SIGINT or SIGTERM. */
  public static boolean isOrderly(int exitCode) {
    return exitCode == 128 + 2 || exitCode == 128 + 15;
  }

  /** A server that is ready. */
  public record Started(Process process, Json addresses) {
    /** Whether it is the process or its child, and not one that another client started first. */
    boolean isOwn() {
      long pid = addresses.number("pid");
      return pid == process.pid()
          || ProcessHandle.of(pid)
              .flatMap(ProcessHandle::parent)
              .equals(Optional.of(process.toHandle()));
    }
  }

  /** Stops the server and returns its process id once it has gone; none if none ran. */
  public Optional<Long> stop() {
    Optional<Long> pid = home.pid();
    if (pid.isPresent()) {
      Optional<ProcessHandle> process = ProcessHandle.of(pid.get());
      process.ifPresent(ProcessHandle::destroy);
      Patience patience = new Patience(STOP, LOOK);
      // A process that has ended and is not yet reaped counts as alive, but has no command.
      while (home.pid().equals(pid) || process.flatMap(p -> p.info().command()).isPresent()) {
        if (!patience.pause()) {
          throw Problem.failed(
              "not_stopped",
              "the server has not stopped after a minute; kill -9 %d loses nothing that it stored"
                  .formatted(pid.get()));
        }
      }
    }
    return pid;
  }

  /** A server that has no class archive lists its classes, so that the next start has one. */
  private Started start(List<String> options, boolean attached) {
    ProcessBuilder builder = ServerJar.process(environment, home, MAIN, options);
    Optional<ClassArchive> due = ServerJar.archive().filter(ClassArchive::isDue);
    due.ifPresent(archive -> builder.command().add(1, Archiver.listing(archive.list())));
    if (!attached) {
      builder.command().addAll(0, detaching());
    }
    Started server = launch(builder, attached);
    if (server.isOwn()) {
      due.ifPresent(archive -> Archiver.startAfter(server.addresses().number("pid"), archive));
    }
    if (!attached) {
      server.process().destroy();
    }
    return server;
  }

  /**
   * In a session of its own, the server does not get the Ctrl-C that is meant for the client. The
   * shell passes on the exit code of a failed start, and is ended after a good one, since a JVM
   * that still has a child takes 300 ms longer to exit.
   */
  private static List<String> detaching() {
    return Stream.concat(
            Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(program -> Files.isExecutable(Path.of(program)))
                .limit(1),
            Stream.of("/bin/sh", "-c", "\"$@\"; exit", "sh"))
        .toList();
  }

  private Started launch(ProcessBuilder builder, boolean attached) {
    try {
      Path logs = Disk.privateFolder(home.folder().resolve("logs"));
      Path console = Files.createTempFile(logs, "starting", ".log");
      try {
        Process process =
            builder
                .directory(home.folder().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(console.toFile())
                .start();
        if (attached) {
          Runtime.getRuntime().addShutdownHook(new Thread(() -> end(process)));
        }
        Started server = new Started(process, awaitReady(process, !attached, console));
        if (server.isOwn()) {
          Files.move(console, logs.resolve("console.log"), StandardCopyOption.REPLACE_EXISTING);
        }
        return server;
      } finally {
        Files.deleteIfExists(console);
      }
    } catch (IOException e) {
      throw Problem.file("cannot start a server in " + home.folder(), e);
    }
  }

  private Json awaitReady(Process process, boolean shell, Path console) throws IOException {
    Patience patience = new Patience(START, LOOK);
    while (process.isAlive()) {
      Optional<Json> addresses = home.addresses();
      if (addresses.isPresent()) {
        return addresses.get();
      }
      if (!patience.pause()) {
        process.children().filter(child -> shell).forEach(ProcessHandle::destroy);
        process.destroy();
        throw notReady();
      }
    }
    String said = new String(Files.readAllBytes(console), StandardCharsets.UTF_8).strip();
    // Of two clients that start a server at once, the loser uses the winner's.
    return awaitRunning()
        .orElseThrow(
            () ->
                process.exitValue() == 2
                    ? Problem.badInput("cannot_start", said)
                    : Problem.failed("cannot_start", said + "\nThe log is " + home.log()));
  }

  private static void end(Process process) {
    process.destroy();
    Patience patience = new Patience(STOP, LOOK);
    while (process.isAlive()) {
      if (!patience.pause()) {
        process.destroyForcibly();
        return;
      }
    }
  }

  private Problem notReady() {
    return Problem.failed(
        "cannot_start", "the server is not ready after three minutes; see " + home.log());
  }
}
