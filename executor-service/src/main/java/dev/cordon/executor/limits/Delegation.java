package dev.cordon.executor.limits;

import dev.cordon.executor.layout.StateFolder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The cgroups that this process may divide among its sandboxes. */
public final class Delegation {
  private static final String SERVER = "cordon-server";
  private static final String NOTE = "cgroup.";
  private static final Duration TIME_TO_EMPTY = Duration.ofSeconds(10);

  /** Read once, since this process may then move to a child. */
  public static final Delegation OWN = new Delegation(Cgroup.of(ProcessHandle.current().pid()));

  private final Map<Controller, Cgroup> parents;

  Delegation(Map<Controller, Cgroup> parents) {
    this.parents = parents;
  }

  /**
   * Puts a process under each ceiling that can be had here, and returns the cgroups that hold it.
   */
  public Map<Controller, Cgroup> confine(long pid, Ceilings ceilings, StateFolder state)
      throws IOException {
    Map<Controller, Cgroup> held = new EnumMap<>(Controller.class);
    for (Controller controller : Controller.values()) {
      Cgroup parent = parents.get(controller);
      if (parent == null || ceilings.of(controller) == 0 || !Files.isWritable(parent.folder())) {
        continue;
      }
      Cgroup cgroup = parent.child(state.uniqueName());
      state.note(NOTE + controller.key(), cgroup.folder().toString());
      try {
        if (parent.version() == 2) {
          enable(parent, controller);
        }
        Files.createDirectories(cgroup.folder());
        set(cgroup, controller, ceilings.of(controller));
        cgroup.write("cgroup.procs", pid);
        held.put(controller, cgroup);
      } catch (IOException expected) {
        // Not delegated after all. The limit falls to the guest, and is reported so.
      }
    }
    return held;
  }

  /** Removes the cgroups noted in a state folder. Their processes must have ended. */
  public static void release(StateFolder state) throws IOException {
    for (Controller controller : Controller.values()) {
      Optional<String> folder = state.noted(NOTE + controller.key());
      if (folder.isPresent()) {
        remove(Path.of(folder.get()));
      }
    }
  }

  /**
   * In version 2 a cgroup cannot both hold processes and limit its children. So this process and
   * its descendants first move to a child, unless the cgroup is shared with others, who are left
   * alone.
   */
  private static synchronized void enable(Cgroup parent, Controller controller) throws IOException {
    if (parent.words("cgroup.subtree_control").contains(controller.key())) {
      return;
    }
    if (!parent.words("cgroup.controllers").contains(controller.key())) {
      throw new IOException(controller.key() + " is not delegated");
    }
    List<String> members = parent.words("cgroup.procs");
    boolean isRoot = !Files.exists(parent.folder().resolve("cgroup.type"));
    if (!isRoot && !members.isEmpty()) {
      ProcessHandle self = ProcessHandle.current();
      List<String> own =
          Stream.concat(Stream.of(self), self.descendants())
              .map(process -> Long.toString(process.pid()))
              .toList();
      if (!own.containsAll(members)) {
        throw new IOException("the cgroup is shared");
      }
      Cgroup server = parent.child(SERVER);
      Files.createDirectories(server.folder());
      for (String member : members) {
        server.write("cgroup.procs", member);
      }
    }
    parent.write("cgroup.subtree_control", "+" + controller.key());
  }

  private static void set(Cgroup cgroup, Controller controller, long value) throws IOException {
    boolean unified = cgroup.version() == 2;
    switch (controller) {
      case PIDS -> cgroup.write("pids.max", value);
      case CPU ->
          cgroup.write(
              unified ? "cpu.max" : "cpu.cfs_quota_us",
              unified ? value + " " + Ceilings.CPU_PERIOD : value);
      case MEMORY -> {
        cgroup.write(unified ? "memory.max" : "memory.limit_in_bytes", value);
        String swap = unified ? "memory.swap.max" : "memory.memsw.limit_in_bytes";
        if (Files.exists(cgroup.folder().resolve(swap))) {
          cgroup.write(swap, unified ? 0 : value);
        }
      }
    }
  }

  /** A cgroup stays busy for a moment after its last process has ended. */
  private static void remove(Path folder) throws IOException {
    for (long start = System.nanoTime(); ; LockSupport.parkNanos(2_000_000)) {
      try {
        Files.deleteIfExists(folder);
        return;
      } catch (FileSystemException e) {
        if (System.nanoTime() - start > TIME_TO_EMPTY.toNanos()) {
          throw e;
        }
      }
    }
  }
}
