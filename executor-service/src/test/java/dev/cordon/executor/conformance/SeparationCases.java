package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Keeping one command's secret from the others, on the runtimes that can. */
interface SeparationCases extends Cases {
  @Test
  default void separatedCommandsCannotLookIntoEachOther() throws IOException {
    try (Sandbox shared = site().start()) {
      assertThat(
              output(
                  shared,
                  "cat " + holder(shared, command("echo up; sleep 600; true")) + "/environ"))
          .contains("canary");
    }
    Sandbox sandbox = site().start(site().spec().separateCommands(true));
    assertThat(sandbox.enforced()).containsKey(Protection.SEPARATION);
    String process = holder(sandbox, command("echo up; sleep 600; true").isolated());
    for (String file : List.of("/environ", "/mem", "/fd/0")) {
      assertThat(error(sandbox, "cat " + process + file)).contains("Permission denied");
    }
    assertThatThrownBy(() -> sandbox.read(SandboxPath.of(process + "/environ")).close())
        .isInstanceOf(FileException.class);
  }

  @Test
  default void separationLeavesOrdinaryWorkAndTheGateAlone() throws IOException {
    Sandbox sandbox = site().start(site().spec().separateCommands(true).watch(Set.of("touch")));
    Run run =
        Run.start(
            sandbox, "mkdir a b && touch a/f && ln a/f b/g && cat /proc/$$/environ >/dev/null");
    run.question().allow();
    assertThat(run.outcome()).as(run.err()).isEqualTo(SUCCESS);
  }

  private static String holder(Sandbox sandbox, CommandSpec.Builder spec) {
    return "/proc/"
        + Run.start(sandbox, spec.env(Map.of("SECRET", "canary")))
            .awaitOutput("up")
            .command
            .pid()
            .orElseThrow();
  }
}
