package dev.cordon.executor.lifecycle;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.guest.Guest;
import dev.cordon.executor.layout.GuestProgram;
import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.limits.Confinement;
import dev.cordon.executor.limits.Warden;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.sandbox.FileTree;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxProcess;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.schemas.run.SandboxPath;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A sandbox from its guest's first answer to its removal. */
final class LiveSandbox implements Sandbox {
  private static final int PORT_POLL_MILLIS = 25;

  private final Guest guest;
  private final EntryPoint entryPoint;
  private final Services services;
  private final Teardown teardown;
  private final Map<Protection, String> enforced;
  private final List<String> warnings;
  private final CompletableFuture<String> lost = new CompletableFuture<>();
  private volatile boolean closing;

  private LiveSandbox(
      Guest guest,
      EntryPoint entryPoint,
      Services services,
      Teardown teardown,
      Map<Protection, String> enforced,
      List<String> warnings) {
    this.guest = guest;
    this.entryPoint = entryPoint;
    this.services = services;
    this.teardown = teardown;
    this.enforced = Protection.inOrder(enforced);
    this.warnings = List.copyOf(warnings);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  static LiveSandbox open(
      SandboxSpec spec,
      Layout layout,
      Enclosure enclosure,
      Channel channel,
      Teardown teardown,
      Services services)
      throws IOException {
    Map<String, String> variables = new HashMap<>(enclosure.variables());
    variables.putAll(Identity.VARIABLES);
    Limits limits = spec.limits();
    Confinement confinement = enclosure.confine(limits);
    Warden warden = new Warden(limits, confinement, layout);
    Guest guest = new Guest(channel, GuestProgram.INSIDE, variables, warden);
    warden.guard(guest);
    teardown.addLast(warden::dismiss);
    Guest.Kernel kernel = guest.setUp(spec, confinement.remainder(limits));

    Map<Protection, String> enforced = new HashMap<>(enclosure.enforced());
    enforced.putAll(confinement.means(limits));
    List<String> warnings = new ArrayList<>(layout.warnings());
    warnings.addAll(enclosure.warnings());
    warnings.addAll(confinement.warnings(limits));
    enforced.put(Protection.SYSCALLS, "seccomp filter");
    if (spec.watched().isPresent()) {
      if (kernel.gate()) {
        enforced.put(Protection.EXEC_GATE, "seccomp notification");
      } else {
        warnings.add(
            "This sandbox has no exec gate: rules hold for a command's text, not for the programs that it starts.");
      }
    }
    if (spec.reportsReads()) {
      if (kernel.gate()) {
        enforced.put(Protection.FILE_READS, "seccomp notification");
      } else {
        warnings.add("This sandbox cannot report the files that commands read.");
      }
    }
    if (kernel.separation()) {
      enforced.put(Protection.SEPARATION, "Landlock");
    }
    if (kernel.faultyStat()) {
      warnings.add(
          "This gVisor is so old that `ls` and `stat` of GNU coreutils 9 fail on it. Install a newer runsc.");
    }
    LiveSandbox sandbox =
        new LiveSandbox(guest, enclosure.entryPoint(), services, teardown, enforced, warnings);
    channel.ended().thenAccept(reason -> sandbox.died(reason, enclosure));
    return sandbox;
  }

  @Override
  public Map<Protection, String> enforced() {
    return enforced;
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public Command start(CommandSpec spec, CommandListener listener) {
    if (spec.isolated() && !enforced.containsKey(Protection.SEPARATION)) {
      return guest.refuse("this sandbox cannot keep the command's variables from other commands");
    }
    return guest.start(spec, listener);
  }

  @Override
  public Command startImage(
      String image, int port, Map<String, String> env, CommandListener listener) {
    try {
      return services.start(this, image, port, env, listener);
    } catch (IOException e) {
      return guest.refuse(String.valueOf(e.getMessage()));
    }
  }

  Command startEntryPoint(Map<String, String> env, CommandListener listener) {
    return guest.startProgram(entryPoint.words(), entryPoint.cwd(), env, listener);
  }

  @Override
  public InputStream read(SandboxPath path) throws IOException {
    return guest.read(path);
  }

  @Override
  public void write(SandboxPath path, InputStream content) throws IOException {
    guest.write(path, content);
  }

  @Override
  public FileTree tree() {
    return guest.tree();
  }

  @Override
  public List<SandboxProcess> processes() throws IOException {
    return guest.processes();
  }

  @Override
  public Connection connect(int port) throws IOException {
    return guest.connect(port);
  }

  @Override
  public Closeable listen(int port, Consumer<Connection> handler) throws IOException {
    return guest.listen(port, handler);
  }

  @Override
  public boolean awaitPort(int port, Duration timeout) throws IOException {
    long start = System.nanoTime();
    while (true) {
      try {
        connect(port).close();
        return true;
      } catch (ConnectException e) {
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0) {
          return false;
        }
      }
      try {
        Thread.sleep(PORT_POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for port " + port);
      }
    }
  }

  @Override
  public CompletableFuture<String> lost() {
    return lost.copy();
  }

  @Override
  public void close() throws IOException {
    closing = true;
    Outcome outcome = new Outcome.Lost("its sandbox could not be removed");
    try {
      teardown.close();
      outcome = new Outcome.Killed("its sandbox was closed");
    } finally {
      guest.abandon(outcome, "the sandbox is closed");
    }
  }

  private void died(String cause, Enclosure enclosure) {
    if (!closing) {
      String reason = ("The sandbox died: " + cause + ". " + enclosure.lastWords()).strip();
      guest.abandon(new Outcome.Lost(reason), reason);
      lost.complete(reason);
    }
  }
}
