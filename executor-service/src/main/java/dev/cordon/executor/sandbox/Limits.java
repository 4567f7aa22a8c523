package dev.cordon.executor.sandbox;

import java.time.Duration;

/**
 * What a sandbox may use. Zero is no limit.
 *
 * @param memory bytes, for all commands together
 * @param processes processes and threads at one time, for all commands together
 * @param cpus how many processors' worth of time it gets; commands slow down and are not ended
 * @param cpuTime processor time for one command
 * @param disk bytes in the workspace, the home and the temporary folders together
 */
public record Limits(long memory, int processes, double cpus, Duration cpuTime, long disk) {
  public static final Limits NONE = new Limits(0, 0, 0, Duration.ZERO, 0);

  public Limits {
    if (memory < 0
        || processes < 0
        || !Double.isFinite(cpus)
        || cpus < 0
        || cpuTime.isNegative()
        || disk < 0) {
      throw new IllegalArgumentException("a limit must be a number that is not negative");
    }
  }

  public Limits withMemory(long bytes) {
    return new Limits(bytes, processes, cpus, cpuTime, disk);
  }

  public Limits withProcesses(int count) {
    return new Limits(memory, count, cpus, cpuTime, disk);
  }

  public Limits withCpus(double count) {
    return new Limits(memory, processes, count, cpuTime, disk);
  }

  public Limits withCpuTime(Duration time) {
    return new Limits(memory, processes, cpus, time, disk);
  }

  public Limits withDisk(long bytes) {
    return new Limits(memory, processes, cpus, cpuTime, bytes);
  }
}
