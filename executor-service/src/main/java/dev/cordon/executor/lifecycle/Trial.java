package dev.cordon.executor.lifecycle;

import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.SandboxPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Finds out what a runtime can do here by running a command in a sandbox that asks for everything.
 */
final class Trial {
  private Trial() {}

  static Probe of(GuestRuntime runtime, Path folder) {
    try {
      Path scratch = Files.createTempDirectory(Disk.privateFolder(folder), "trial-");
      try {
        return run(runtime, scratch);
      } finally {
        runtime.program().remove(scratch);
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
    SandboxSpec spec =
        SandboxSpec.builder("trial", scratch.resolve("state"), workspace)
            .watch(Set.of())
            .reportReads(true)
            .build();
    try (Sandbox sandbox = runtime.start(spec)) {
      sandbox.write(SandboxPath.of("trial"), InputStream.nullInputStream());
      Map<Protection, Problem> gaps = new HashMap<>();
      return new Probe.Works(sandbox.enforced(), gaps);
    }
  }
}
