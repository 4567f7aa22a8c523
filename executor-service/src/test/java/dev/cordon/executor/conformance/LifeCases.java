package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A sandbox's start, end and death. */
interface LifeCases extends Cases {
  @Test
  default void theProbeAccountsForEveryProtection() {
    assertThat(site().runtime.probe())
        .isInstanceOfSatisfying(
            Probe.Works.class,
            works -> {
              assertThat(works.enforces())
                  .containsKeys(
                      Protection.FILES,
                      Protection.NETWORK,
                      Protection.MEMORY,
                      Protection.PROCESSES,
                      Protection.CPU,
                      Protection.DISK);
              assertThat(Protection.values())
                  .allMatch(
                      protection ->
                          works.enforces().containsKey(protection)
                              || works.gaps().containsKey(protection));
            });
  }

  @Test
  default void theHomeAndTheWorkspaceOutliveASandboxAndTemporaryFilesDoNot() throws IOException {
    try (Sandbox first = site().start()) {
      output(first, "echo home >~/a; echo work >a; touch /tmp/a /dev/shm/a");
    }
    site().file("between", "from the server\n");
    assertThat(
            output(
                site().start(),
                "echo more >>between; cat ~/a a between; find /tmp /dev/shm -name a"))
        .isEqualTo("home\nwork\nfrom the server\nmore\n");
  }

  @Test
  default void closingEndsCommandsAndUnlocksWhatTheyLocked() throws IOException {
    Sandbox sandbox = site().start();
    Run run =
        Run.start(
                sandbox,
                "for d in . ~ /tmp; do mkdir -p $d/a/b; echo x >$d/a/b/f; chmod 0 $d/a/b/f $d/a/b $d/a; done; echo up; setsid sleep 600 & sleep 600")
            .awaitOutput("up");
    sandbox.close();
    site().assertNothingIsLeft();
    assertThat(run.outcome()).isInstanceOf(Outcome.Killed.class);
    assertThat(site().project.resolve("a/b/f")).hasContent("x");
    assertThat(sandbox.lost()).isNotDone();
    assertThat(Run.start(sandbox, "true").outcome())
        .isEqualTo(new Outcome.NotStarted("the sandbox is closed"));
    assertThatThrownBy(sandbox::processes).isInstanceOf(IOException.class);
  }

  @Test
  default void leftoversAreRemovedAndTheirOwnerLearnsOfIt() throws IOException {
    Sandbox sandbox =
        site().start(site().spec().limits(Limits.NONE.withMemory(256 << 20).withProcesses(64)));
    Run run = Run.start(sandbox, "echo up; sleep 600").awaitOutput("up");
    site().runtime.removeLeftovers(site().state);
    site().assertNothingIsLeft();
    assertThat(result(sandbox.lost())).startsWith("The sandbox died");
    assertThat(run.outcome()).isInstanceOf(Outcome.Lost.class);
    assertThat(Run.start(sandbox, "true").outcome()).isInstanceOf(Outcome.NotStarted.class);
  }

  @Test
  default void closingAReplacedSandboxLeavesItsSuccessorAlone() throws IOException {
    Sandbox replaced = site().start();
    Sandbox successor = site().start();
    result(replaced.lost());
    replaced.close();
    assertThat(output(successor, "touch /tmp/a && echo alive")).isEqualTo("alive\n");
  }

  @Test
  default void aServiceImageThatCannotRunSaysWhy() throws IOException {
    Command service = site().start().startImage("cordon-test:absent", 5432, Map.of(), new Run());
    assertThat(result(service.outcome()))
        .isInstanceOfSatisfying(
            Outcome.NotStarted.class,
            outcome ->
                assertThat(outcome.reason())
                    .containsAnyOf("cannot run an image", "is not on this node"));
  }

  @Test
  default void anIsolatedCommandDoesNotStartWhereItWouldBeExposed() throws IOException {
    assertThat(Run.start(site().start(), command("true").isolated()).outcome())
        .isInstanceOf(Outcome.NotStarted.class);
  }

  @Test
  default void aStartThatFailsSaysWhyAndLeavesNothing() throws IOException {
    SandboxSpec.Builder spec = site().spec().image("cordon-test:absent");
    assertThatThrownBy(() -> site().start(spec))
        .isInstanceOf(SandboxException.class)
        .hasMessageContaining("image");
    site().assertNothingIsLeft();
    site().runtime.removeLeftovers(site().home.resolve("never-used"));
  }
}
