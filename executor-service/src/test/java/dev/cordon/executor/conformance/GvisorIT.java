package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.docker.Docker;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GvisorIT extends EngineConformance {
  @Override
  Runtime runtime(Path cordonHome) {
    return Docker.gvisor(cordonHome, engine());
  }

  @Test
  void commandsTalkToAnotherKernel() throws IOException {
    Sandbox sandbox = site().start();
    assertThat(sandbox.enforced()).containsKey(Protection.KERNEL);
    assertThat(output(sandbox, "uname -r").strip()).isNotEqualTo(System.getProperty("os.version"));
  }

  @Test
  void withoutAGateTheSandboxSaysSo() throws IOException {
    Sandbox sandbox = site().start(site().spec().watch(Set.of("touch")).reportReads(true));
    assertThat(sandbox.enforced()).doesNotContainKeys(Protection.EXEC_GATE, Protection.FILE_READS);
    assertThat(sandbox.warnings())
        .anyMatch(warning -> warning.contains("no exec gate"))
        .anyMatch(warning -> warning.contains("files that commands read"));
    output(sandbox, "touch x");
  }
}
