package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.bubblewrap.Bubblewrap;
import dev.cordon.executor.docker.Docker;
import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DockerIT extends EngineConformance
    implements GateCases, KeyCases, ProcessorCases, SeparationCases {
  @Override
  Runtime runtime(Path cordonHome) {
    return Docker.plain(cordonHome, engine());
  }

  @Test
  void withNoEngineTheProbeSaysWhatToDo() {
    Runtime absent =
        Docker.plain(
            site().home, Map.of("DOCKER_HOST", "unix://" + site().root.resolve("no-socket")));
    assertThat(absent.probe())
        .isInstanceOfSatisfying(
            Probe.Unavailable.class,
            probe -> {
              assertThat(probe.problem().why()).startsWith("No Docker engine answers");
              assertThat(probe.problem().fix()).contains("DOCKER_HOST");
            });
  }

  @Test
  void noEngineIsUsedUnlessItIsNamed() {
    assertThat(Docker.plain(site().home, Map.of()).probe())
        .isInstanceOfSatisfying(
            Probe.Unavailable.class,
            probe -> assertThat(probe.problem().why()).isEqualTo("No Docker engine is named."));
  }

  @Test
  void anImagesNameIsNeverAPathInTheEnginesApi() {
    assertThatThrownBy(() -> site().start(site().spec().image("a/../../info")))
        .hasMessageContaining("not a valid reference");
  }

  @Test
  void anotherRuntimeLeavesItsLeftoversAlone() throws IOException {
    Sandbox sandbox = site().start();
    new Bubblewrap(site().home).removeLeftovers(site().state);
    assertThat(output(sandbox, "touch /tmp/a && echo alive")).isEqualTo("alive\n");
  }
}
