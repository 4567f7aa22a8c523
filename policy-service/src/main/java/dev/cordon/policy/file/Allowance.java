package dev.cordon.policy.file;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.avro.LimitTerms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * How much a run may use, beside time and output. For the three that can be, zero is no limit.
 *
 * @param memory bytes, for all commands together
 * @param cpus how many processors' worth of time the sandbox gets, or zero
 * @param cpuTime processor time for one command, or zero
 * @param disk bytes, or zero
 * @param actions how many commands and other actions the run may ask for
 * @param idle how long an agent may do nothing
 */
public record Allowance(
    long memory,
    int processes,
    double cpus,
    Duration cpuTime,
    long disk,
    int actions,
    int waitingApprovals,
    Duration idle) {

  static final List<String> KEYS =
      List.of(
          "memory",
          "processes",
          "cpus",
          "cpu_time",
          "disk",
          "actions",
          "waiting_approvals",
          "idle_timeout");

  private static final long LEAST_BYTES = 16L << 20;

  static Allowance read(Mapping limits) {
    return new Allowance(
        limits.get("memory").map(Allowance::bytes).orElse(4L << 30),
        limits.get("processes").map(value -> count(value, 8)).orElse(4096),
        limits.get("cpus").map(Allowance::cpus).orElse(0.0),
        limits.get("cpu_time").map(Allowance::time).orElse(Duration.ZERO),
        limits.get("disk").map(Allowance::bytes).orElse(0L),
        limits.get("actions").map(value -> count(value, 1)).orElse(50_000),
        limits.get("waiting_approvals").map(value -> count(value, 1)).orElse(20),
        limits.get("idle_timeout").map(Allowance::time).orElse(Duration.ofHours(1)));
  }

  /** Its lines of the expanded policy's {@code limits}. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("memory: " + Sizes.format(memory));
    lines.add("processes: " + processes);
    if (cpus > 0) {
      lines.add("cpus: " + cpus);
    }
    if (!cpuTime.isZero()) {
      lines.add("cpu_time: " + Durations.format(cpuTime));
    }
    if (disk > 0) {
      lines.add("disk: " + Sizes.format(disk));
    }
    lines.add("actions: " + actions);
    lines.add("waiting_approvals: " + waitingApprovals);
    lines.add("idle_timeout: " + Durations.format(idle));
    return lines;
  }

  LimitTerms.Builder terms() {
    return LimitTerms.newBuilder()
        .setMemoryBytes(memory)
        .setProcesses(processes)
        .setCpus(cpus)
        .setCpuTimeMs(cpuTime.toMillis())
        .setDiskBytes(disk)
        .setActions(actions)
        .setWaitingApprovals(waitingApprovals)
        .setIdleTimeoutMs(idle.toMillis());
  }

  private static long bytes(Value value) {
    if (value.size() < LEAST_BYTES) {
      throw value.error(
          value.label()
              + " must be at least "
              + Sizes.format(LEAST_BYTES)
              + "; write a size such as 4g");
    }
    return value.size();
  }

  private static int count(Value value, int least) {
    if (value.integer() < least || value.integer() > 1_000_000) {
      throw value.error(value.label() + " must be from " + least + " to 1000000");
    }
    return value.integer();
  }

  private static double cpus(Value value) {
    if (!value.text().matches("\\d{1,4}(\\.\\d{1,2})?") || Double.parseDouble(value.text()) < 0.1) {
      throw value.error(
          value.label() + " must be a number of processors from 0.1, such as 2 or 0.5");
    }
    return Double.parseDouble(value.text());
  }

  private static Duration time(Value value) {
    if (value.duration().compareTo(Duration.ofSeconds(1)) < 0) {
      throw value.error(value.label() + " must be at least 1s");
    }
    return value.duration();
  }
}
