package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** These need an exact clock of processor time. gVisor's runs fast on a busy node. */
interface ProcessorCases extends Cases {
  @Test
  default void twoBusyProcessesShareOneProcessor() throws IOException {
    Sandbox sandbox = site().withSpecimen().start(site().spec().limits(Limits.NONE.withCpus(1)));
    assertThat(sandbox.enforced()).containsKey(Protection.CPU);
    long start = System.nanoTime();
    output(sandbox, "./specimen spin 500 & ./specimen spin 500; wait");
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(750));
  }
}
