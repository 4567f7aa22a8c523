package dev.cordon.executor.lifecycle;

import dev.cordon.executor.layout.GuestProgram;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.platform.disk.Disk;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** Finds out what a runtime can do here, with a sandbox that asks for everything. */
final class Trial {
  private static final Limits LIMITS =
      Limits.NONE.withMemory(256 << 20).withProcesses(64).withCpus(1).withDisk(64 << 20);

  private Trial() {}

  static Probe of(GuestRuntime runtime, Path folder) {
    try {
      GuestProgram program = runtime.program();
      Path scratch = Files.createTempDirectory(Disk.privateFolder(folder), "trial-");
      try {
        return run(runtime, scratch);
      } finally {
        program.remove(scratch);
      }
    } catch (SandboxException e) {
      return new Probe.Unavailable(e.problem());
    } catch (IOException e) {
      return new Probe.Unavailable(
          new Problem(
              "A trial sandbox failed: " + e.getMessage() + ".",
              "Check that " + folder + " is on a disk that has space and lets programs run."));
    }
  }

  private static Probe run(GuestRuntime runtime, Path scratch) throws IOException {
    Path workspace = Files.createDirectory(scratch.resolve("workspace"));
    SandboxSpec.Builder spec =
        SandboxSpec.builder("trial", scratch.resolve("state"), workspace)
            .watch(Set.of())
            .reportReads(true)
            .separateCommands(true)
            .limits(LIMITS);
    runtime.trialImage().ifPresent(spec::image);
    try (Sandbox sandbox = runtime.start(spec.build())) {
      sandbox.write(SandboxPath.of("trial"), InputStream.nullInputStream());
      return new Probe.Works(sandbox.enforced(), gaps(sandbox.enforced()));
    }
  }

  private static Map<Protection, Problem> gaps(Map<Protection, String> enforced) {
    Map<Protection, Problem> gaps = new EnumMap<>(Protection.class);
    boolean ownKernel = enforced.containsKey(Protection.KERNEL);
    if (!ownKernel) {
      gaps.put(
          Protection.KERNEL,
          new Problem(
              "Commands share the node's kernel.",
              "For a stronger boundary, choose the gvisor runtime."));
    }
    if (!enforced.containsKey(Protection.EXEC_GATE)) {
      Problem noGate =
          ownKernel
              ? new Problem(
                  "gVisor has no seccomp notification.",
                  "For the exec gate, choose the bubblewrap or docker runtime.")
              : new Problem(
                  "This kernel does not let the guest hold a system call and read its arguments.",
                  "Use Linux 5.5 or later with kernel.yama.ptrace_scope at 0 or 1, outside any other seccomp supervisor.");
      gaps.put(Protection.EXEC_GATE, noGate);
      gaps.put(Protection.FILE_READS, noGate);
    }
    if (!enforced.containsKey(Protection.SEPARATION)) {
      gaps.put(
          Protection.SEPARATION,
          new Problem(
              "Without Landlock, a command's variables cannot be kept from other commands.",
              ownKernel
                  ? "For that, choose the bubblewrap or docker runtime."
                  : "Use Linux 5.19 or later, with landlock among its security modules."));
    }
    String fix =
        ownKernel
            ? "Leave the node some room beyond its runs' limits."
            : "Give the server a cgroup of its own, with `systemd-run --user --scope -p Delegate=yes cordon up` or Delegate=yes in its unit.";
    Map.of(
            Protection.MEMORY,
            "No cgroup holds the memory limit exactly, so a command can pass it for a moment before it is ended.",
            Protection.PROCESSES,
            "No cgroup holds the process limit exactly, so a watchdog counts processes.",
            Protection.CPU,
            "No cgroup holds the processor limit, so it is rounded up to whole processors.")
        .forEach(
            (limit, why) -> {
              if (!enforced.getOrDefault(limit, "").startsWith("cgroup")) {
                gaps.put(limit, new Problem(why, fix));
              }
            });
    return gaps;
  }
}
