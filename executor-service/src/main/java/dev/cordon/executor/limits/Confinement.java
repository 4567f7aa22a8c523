package dev.cordon.executor.limits;

import dev.cordon.executor.guest.GuestLimits;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Protection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What a runtime has done about a sandbox's limits.
 *
 * @param cgroups the cgroups that hold a limit exactly
 * @param countsOwnProcesses whether the kernel counts the sandbox's processes apart from all
 *     others, so that an rlimit on them affects nobody else
 */
public record Confinement(Map<Controller, Cgroup> cgroups, boolean countsOwnProcesses) {
  public Confinement {
    cgroups = Map.copyOf(cgroups);
  }

  /** What is left for the guest to hold. It counts processes in any case, to name the culprit. */
  public GuestLimits remainder(Limits limits) {
    return new GuestLimits(
        holds(Controller.MEMORY) ? 0 : limits.memory(),
        limits.processes(),
        limits.cpuTime(),
        !holds(Controller.PIDS) && countsOwnProcesses ? (int) Ceilings.of(limits).processes() : 0,
        holds(Controller.CPU) ? 0 : (int) Math.ceil(limits.cpus()),
        limits.disk());
  }

  /** Each limit that was asked for, and what holds it. */
  public Map<Protection, String> means(Limits limits) {
    Map<Protection, String> means = new EnumMap<>(Protection.class);
    if (limits.memory() > 0) {
      means.put(Protection.MEMORY, cgroupOr(Controller.MEMORY, "watchdog"));
    }
    if (limits.processes() > 0) {
      means.put(
          Protection.PROCESSES,
          cgroupOr(Controller.PIDS, countsOwnProcesses ? "rlimit and watchdog" : "watchdog"));
    }
    if (limits.cpus() > 0) {
      means.put(Protection.CPU, cgroupOr(Controller.CPU, "processor affinity"));
    }
    if (!limits.cpuTime().isZero()) {
      means.merge(Protection.CPU, "watchdog", (rate, time) -> rate + " and " + time);
    }
    if (limits.disk() > 0) {
      means.put(Protection.DISK, "rlimit and watchdog");
    }
    return means;
  }

  public List<String> warnings(Limits limits) {
    int cores = remainder(limits).cores();
    return cores > limits.cpus()
        ? List.of(
            "Without a cgroup, the limit of "
                + limits.cpus()
                + " processors is rounded up to "
                + cores
                + ".")
        : List.of();
  }

  long breaches(Controller controller) {
    Cgroup cgroup = cgroups.get(controller);
    return cgroup == null ? 0 : cgroup.breaches(controller);
  }

  private boolean holds(Controller controller) {
    return cgroups.containsKey(controller);
  }

  private String cgroupOr(Controller controller, String fallback) {
    Cgroup cgroup = cgroups.get(controller);
    return cgroup == null ? fallback : "cgroup v" + cgroup.version();
  }
}
