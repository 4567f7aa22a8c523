package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.lifecycle.Enclosure;
import dev.cordon.executor.limits.Ceilings;
import dev.cordon.executor.limits.Confinement;
import dev.cordon.executor.limits.Delegation;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.Protection;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A running {@code bwrap} and the guest in it. */
final class Namespaces implements Enclosure {
  private static final Pattern GUEST_PID = Pattern.compile("\"child-pid\": *(\\d+)\\D");
  private static final Duration SOON = Duration.ofMillis(50);

  private final Process bwrap;
  private final Layout layout;
  private final Map<String, String> variables;
  private @Nullable Confinement confinement;

  private Namespaces(Process bwrap, Layout layout, Map<String, String> variables) {
    this.bwrap = bwrap;
    this.layout = layout;
    this.variables = variables;
  }

  /** A guest that was started but not noted finds no executor at its socket, and exits. */
  static Namespaces start(
      List<String> command, Layout layout, Map<String, String> variables, Limits limits)
      throws IOException {
    StateFolder state = layout.state();
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(new File("/"))
            .redirectInput(new File("/dev/null"))
            .redirectOutput(info(state).toFile())
            .redirectError(log(state).toFile());
    builder.environment().clear();
    Process bwrap = builder.start();
    note(state, "bwrap", bwrap.pid());
    Namespaces started = new Namespaces(bwrap, layout, variables);
    // A move to a cgroup waits on the kernel, which it may as well do while bwrap makes its mounts.
    if (started.namesGuestSoon()) {
      started.confine(limits);
    }
    return started;
  }

  private boolean namesGuestSoon() throws IOException {
    long deadline = System.nanoTime() + SOON.toNanos();
    while (guestPid(layout.state()).isEmpty()) {
      if (!bwrap.isAlive() || System.nanoTime() - deadline > 0) {
        return false;
      }
      LockSupport.parkNanos(500_000);
    }
    return true;
  }

  /** The kernel lets the first process of a namespace end only after all the others have. */
  static void destroy(StateFolder state) throws IOException {
    Optional<NodeProcess> bwrap = state.noted("bwrap").map(NodeProcess::parse);
    Optional<NodeProcess> guest = state.noted("guest").map(NodeProcess::parse);
    if (guest.isEmpty() && bwrap.filter(NodeProcess::isRunning).isPresent()) {
      guest = guestPid(state).flatMap(NodeProcess::of);
    }
    if (guest.isPresent()) {
      guest.get().kill();
    }
    // Left alone, it reaps the guest and then exits.
    if (bwrap.isPresent() && !bwrap.get().awaitEnd(Duration.ofSeconds(1))) {
      bwrap.get().kill();
    }
    Delegation.release(state);
  }

  @Override
  public Confinement confine(Limits limits) throws IOException {
    if (confinement != null) {
      return confinement;
    }
    long pid =
        guestPid(layout.state())
            .orElseThrow(() -> new IOException("bubblewrap did not name its child"));
    note(layout.state(), "guest", pid);
    confinement =
        new Confinement(
            Delegation.OWN.confine(pid, Ceilings.of(limits), layout.state()),
            layout.account().leased() || countsByUserNamespace());
    return confinement;
  }

  @Override
  public Map<String, String> variables() {
    return variables;
  }

  @Override
  public Map<Protection, String> enforced() {
    return Map.of(
        Protection.FILES,
        "mount namespace",
        Protection.NETWORK,
        "network namespace",
        Protection.PRIVILEGES,
        layout.account().leased()
            ? "a user of its own, no capabilities"
            : "user namespace, no capabilities");
  }

  @Override
  public List<String> warnings() {
    return List.of();
  }

  @Override
  public boolean isAlive() {
    return bwrap.isAlive();
  }

  @Override
  public String lastWords() {
    try (InputStream log = Files.newInputStream(log(layout.state()))) {
      return new String(log.readNBytes(4096), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }

  @Override
  public Problem diagnose() {
    return Diagnosis.of(lastWords(), Path.of("/proc/sys"));
  }

  /** Before Linux 5.14, the limit on a user's processes counts those outside the namespace too. */
  private static boolean countsByUserNamespace() {
    String[] version = System.getProperty("os.version").split("\\D+", -1);
    return Integer.parseInt(version[0]) * 100 + Integer.parseInt(version[1]) >= 514;
  }

  private static void note(StateFolder state, String key, long pid) throws IOException {
    Optional<NodeProcess> process = NodeProcess.of(pid);
    if (process.isPresent()) {
      state.note(key, process.get().format());
    }
  }

  private static Optional<Long> guestPid(StateFolder state) throws IOException {
    return GUEST_PID
        .matcher(Files.readString(info(state)))
        .results()
        .findFirst()
        .map(match -> Long.valueOf(match.group(1)));
  }

  private static Path info(StateFolder state) {
    return state.live().resolve("bwrap.json");
  }

  private static Path log(StateFolder state) {
    return state.live().resolve("bwrap.log");
  }
}
