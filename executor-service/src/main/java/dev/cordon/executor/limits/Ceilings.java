package dev.cordon.executor.limits;

import dev.cordon.executor.sandbox.Limits;

/**
 * The values that a kernel is given for a sandbox's limits. Zero is none.
 *
 * @param cpuQuota microseconds of processor time in each {@link #CPU_PERIOD}
 */
public record Ceilings(long memory, long processes, long cpuQuota) {
  public static final long CPU_PERIOD = 100_000;
  private static final long MIN_QUOTA = 1_000;
  private static final long MAX_PROCESSES = 4 << 20;

  /** Leaves room for the guest, and for the one process too many by which it knows whom to stop. */
  public static Ceilings of(Limits limits) {
    return new Ceilings(
        limits.memory(),
        limits.processes() == 0 ? 0 : Math.min(MAX_PROCESSES, limits.processes() + 2L),
        limits.cpus() == 0 ? 0 : Math.max(MIN_QUOTA, Math.round(limits.cpus() * CPU_PERIOD)));
  }

  /** For a sandbox with a kernel of its own, which needs room too and dies whole without it. */
  public Ceilings aroundOwnKernel() {
    return new Ceilings(
        memory == 0 ? 0 : memory + (512L << 20),
        processes == 0 ? 0 : Math.min(MAX_PROCESSES, processes * 8 + 1024),
        cpuQuota);
  }

  long of(Controller controller) {
    return switch (controller) {
      case MEMORY -> memory;
      case PIDS -> processes;
      case CPU -> cpuQuota;
    };
  }
}
