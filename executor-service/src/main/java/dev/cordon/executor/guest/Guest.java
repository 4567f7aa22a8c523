package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Endpoint;
import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.channel.Message;
import dev.cordon.executor.channel.Reply;
import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.sandbox.FileTree;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.SandboxProcess;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.schemas.run.SandboxPath;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A guest that has been set up, and what can be asked of it. */
public final class Guest {
  private static final int PROTOCOL_VERSION = 1;
  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  private final Channel channel;
  private final Referee referee;
  private final Map<String, String> env;
  private final GuestFiles files;
  private final FileTree tree;
  private final Set<GuestCommand> live = ConcurrentHashMap.newKeySet();
  private @Nullable String gone;

  /**
   * @param program the guest's own path in the sandbox
   * @param env the variables that every command starts with
   */
  public Guest(Channel channel, String program, Map<String, String> env, Referee referee) {
    this.channel = channel;
    this.referee = referee;
    this.env = Map.copyOf(env);
    files = new GuestFiles(program, this::start);
    tree = new GuestTree(files);
  }

  /**
   * What the guest found out about its kernel.
   *
   * @param faultyStat it refuses a flag that {@code ls} and {@code stat} use, as old gVisors do
   */
  public record Kernel(boolean gate, boolean faultyStat, boolean separation) {}

  /** Comes first, and once. */
  public Kernel setUp(SandboxSpec spec, GuestLimits limits) throws IOException {
    boolean gate = spec.watched().isPresent() || spec.reportsReads();
    Message ready =
        Reply.to(
            channel,
            0,
            new Frame(FrameType.SETUP, 0)
                .number(PROTOCOL_VERSION)
                .number(
                    (gate ? 1 : 0)
                        | (spec.reportsReads() ? 2 : 0)
                        | (spec.separatesCommands() ? 4 : 0))
                .large(limits.memory())
                .number(limits.processes())
                .large(limits.cpuTime().toMillis())
                .number(limits.processRlimit())
                .number(limits.cores())
                .large(limits.fileSize())
                .texts(spec.watched().orElse(Set.of())));
    if (ready.type() != FrameType.READY) {
      throw ready.unexpected();
    }
    int flags = ready.number();
    return new Kernel((flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0);
  }

  public Command start(CommandSpec spec, CommandListener listener) {
    byte[] stdin = spec.stdin();
    Command command =
        start(Launch.of(spec, env, spec.streamsInput() || stdin.length > 0), listener);
    if (stdin.length > 0) {
      Threads.WORKERS.execute(() -> feed(command, stdin));
    }
    return command;
  }

  /** Starts an image's own program, with no shell and no time-out. */
  public Command startProgram(
      List<String> words,
      SandboxPath cwd,
      Map<String, String> variables,
      CommandListener listener) {
    if (words.isEmpty()) {
      return refuse("the image names no program to run");
    }
    Map<String, String> merged = new TreeMap<>(env);
    merged.putAll(variables);
    return start(
        new Launch(words, merged, cwd, false, Optional.empty(), Launch.Kind.IMAGE, FOR_EVER),
        listener);
  }

  /** A command that did not start, for this reason. */
  public Command refuse(String reason) {
    GuestCommand command = new GuestCommand(channel, FOR_EVER, (stream, bytes) -> {}, referee);
    command.refuse(reason);
    return command;
  }

  public InputStream read(SandboxPath path) throws IOException {
    return files.read(path);
  }

  public void write(SandboxPath path, InputStream content) throws IOException {
    files.write(path, content);
  }

  public FileTree tree() {
    return tree;
  }

  public Connection connect(int port) throws IOException {
    return GuestConnection.open(channel, checked(port));
  }

  public Closeable listen(int port, Consumer<Connection> handler) throws IOException {
    return GuestPort.open(channel, checked(port), handler);
  }

  public List<SandboxProcess> processes() throws IOException {
    int id = channel.nextId();
    Message listing = Reply.to(channel, id, new Frame(FrameType.LIST, id));
    if (listing.type() != FrameType.PROCESSES) {
      throw listing.unexpected();
    }
    List<SandboxProcess> processes = new ArrayList<>();
    while (listing.hasMore()) {
      Endpoint owner = channel.find(listing.number()).orElse(null);
      int pid = listing.number();
      int parent = listing.number();
      List<String> words = listing.words();
      if (owner instanceof GuestCommand command) {
        processes.add(new SandboxProcess(command, pid, parent, words));
      }
    }
    return processes;
  }

  /** Whether any command has a process. */
  public boolean isBusy() {
    return !live.isEmpty();
  }

  /** Kills every command, for this reason. */
  public void endAll(Outcome reason) {
    live.forEach(command -> command.end(reason));
  }

  /** Gives every unfinished command this outcome, and starts no more. The first reason stands. */
  public synchronized void abandon(Outcome outcome, String reason) {
    if (gone == null) {
      gone = reason;
      live.forEach(command -> command.abandon(outcome));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  private synchronized Command start(Launch launch, CommandListener listener) {
    if (gone != null) {
      return refuse(gone);
    }
    GuestCommand command = new GuestCommand(channel, launch.timeout(), listener, referee);
    live.add(command);
    command.finished().thenRun(() -> live.remove(command));
    command.start(launch);
    return command;
  }

  private static void feed(Command command, byte[] stdin) {
    try (OutputStream input = command.input()) {
      input.write(stdin);
    } catch (IOException expected) {
      // A command need not read its input.
    }
  }

  private static int checked(int port) {
    if (port < 1 || port > 65535) {
      throw new IllegalArgumentException("a port is a number from 1 to 65535");
    }
    return port;
  }
}
