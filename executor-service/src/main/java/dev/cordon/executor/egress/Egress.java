package dev.cordon.executor.egress;

import dev.cordon.executor.packages.InstallWatch;
import dev.cordon.executor.proxy.Dialer;
import dev.cordon.executor.proxy.Proxy;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.wire.StreamSocket;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.SecretUse;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What one sandbox's commands are given, and which of them each connection belongs to. */
public final class Egress implements Proxy.Witness {
  private static final int MOST_TOLD = 20;
  private static final Duration LAST_RECORDS = Duration.ofSeconds(3);

  private record Live(Command process, Consumer<String> errors, Set<String> told) {}

  private final List<String> exposed;
  private final Map<String, String> values;
  private final Masker secrets;
  private final Masker masker;
  private final Traffic traffic;
  private final Dialer dialer;
  private final InstallWatch installs;
  private final Map<String, String> variables = new ConcurrentHashMap<>();
  private final Map<String, Live> commands = new HashMap<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private int serving;

  Egress(
      Run run,
      Map<String, String> values,
      Masker secrets,
      Traffic traffic,
      Dialer dialer,
      InstallWatch installs) {
    this.exposed = run.terms().getEgress().getExposed();
    this.values = values;
    this.secrets = secrets;
    this.masker = secrets.withTokenShapes();
    this.traffic = traffic;
    this.dialer = dialer;
    this.installs = installs;
  }

  /** Everything that comes out of the sandbox goes through this before it is stored or shown. */
  public Masker masker() {
    return masker;
  }

  /** Must hear of each command, and of the programs that it starts. */
  public InstallWatch installs() {
    return installs;
  }

  /** The proxy's settings and the placeholders, for every command. */
  public Map<String, String> variables() {
    return Map.copyOf(variables);
  }

  /**
   * The values that a command gets, which is recorded: the run's, and those that its decision
   * names.
   */
  public Map<String, String> secretsFor(String command, List<String> granted) {
    Map<String, String> given = new TreeMap<>(values);
    given.keySet().removeIf(name -> !exposed.contains(name) && !granted.contains(name));
    given.keySet().forEach(name -> traffic.add(new SecretUse(name, command, null)));
    return given;
  }

  /**
   * Starts a command, so that it is known before its first connection. Refusals go to {@code
   * errors}.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  public synchronized Command start(String id, Supplier<Command> start, Consumer<String> errors) {
    Command process = start.get();
    commands.put(id, new Live(process, errors, new HashSet<>()));
    process.finished().thenRunAsync(() -> forget(id));
    return process;
  }

  @Override
  public void ended(ConnectionRecord record) {
    traffic.add(record);
  }

  @Override
  public void refused(Optional<String> command, String reason) {
    Optional<Live> live;
    synchronized (this) {
      live =
          command
              .map(commands::get)
              .filter(each -> each.told().size() < MOST_TOLD && each.told().add(reason));
    }
    live.ifPresent(each -> each.errors().accept("cordon: " + reason + "\n"));
  }

  void learn(String name, String value) {
    secrets.learn(name, value);
    masker.learn(name, value);
  }

  void set(Map<String, String> more) {
    variables.putAll(more);
  }

  Map<String, String> values() {
    return values;
  }

  /** Finds the run's own secrets, and not what only looks like a token. */
  public Masker secrets() {
    return secrets;
  }

  Traffic traffic() {
    return traffic;
  }

  Dialer dialer() {
    return dialer;
  }

  synchronized CompletableFuture<?> endOf(Optional<String> command) {
    return command
        .map(commands::get)
        .<CompletableFuture<?>>map(live -> live.process().finished())
        .orElse(closed);
  }

  /** Stops a command's time-out, until the result is run. */
  Runnable pause(Optional<String> command) {
    Optional<Live> live;
    synchronized (this) {
      live = command.map(commands::get);
    }
    return live.map(each -> each.process().pauseTimeout()).orElse(() -> {});
  }

  void serve(Connection connection, BiConsumer<StreamSocket, Optional<String>> service) {
    Optional<Command> owner = connection.owner();
    Optional<String> command;
    synchronized (this) {
      serving++;
      command =
          commands.entrySet().stream()
              .filter(each -> owner.equals(Optional.of(each.getValue().process())))
              .map(Map.Entry::getKey)
              .findFirst();
    }
    try {
      service.accept(
          new StreamSocket(connection.input(), connection.output(), connection), command);
    } finally {
      synchronized (this) {
        serving--;
        notifyAll();
      }
    }
  }

  /**
   * Breaks what is still open, gives it a moment to be recorded, and sums up. May be called again.
   */
  Optional<TrafficRecorded> close() throws IOException, InterruptedException {
    closed.complete(null);
    dialer.close();
    long deadline = System.nanoTime() + LAST_RECORDS.toNanos();
    synchronized (this) {
      while (serving > 0 && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    }
    installs.finish();
    return traffic.finish();
  }

  private synchronized void forget(String id) {
    commands.remove(id);
  }
}
