package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.Signal;
import dev.cordon.executor.sandbox.TerminalSize;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Steering a command that is running. */
interface ControlCases extends Cases {
  @Test
  default void aKillEndsEveryProcessEvenAStoppedOne() throws IOException {
    Sandbox sandbox = site().start();
    Run run = Run.start(sandbox, "setsid sleep 600 & echo up; sleep 600").awaitOutput("up");
    run.command.signal(Signal.STOP);
    run.command.kill();
    assertThat(run.outcome()).isInstanceOf(Outcome.Killed.class);
    assertThat(sandbox.processes()).isEmpty();
  }

  @Test
  default void aKillThatRacesTheStartStillEndsIt() throws IOException {
    Sandbox sandbox = site().start(site().spec().watch(Set.of()));
    for (int i = 0; i < 20; i++) {
      Run run = Run.start(sandbox, "sleep 600");
      run.command.kill();
      assertThat(run.outcome()).isInstanceOf(Outcome.Killed.class);
    }
    assertThat(sandbox.processes()).isEmpty();
  }

  @Test
  default void aBackgroundProcessCanBeStopped() throws IOException {
    Sandbox sandbox = site().start();
    Run run = Run.start(sandbox, "setsid sleep 600 >/dev/null 2>&1 &");
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(sandbox.processes()).isNotEmpty();
    run.command.kill();
    assertThat(run.finished()).isInstanceOf(Outcome.Killed.class);
    assertThat(sandbox.processes()).isEmpty();
  }

  @Test
  default void aSignalCanBeHandled() throws IOException {
    Run run =
        Run.start(
                site().start(),
                "trap 'echo caught; exit 7' INT; echo up; while :; do sleep 0.05; done")
            .awaitOutput("up");
    run.command.signal(Signal.INT);
    assertThat(run.outcome()).isEqualTo(new Outcome.Exited(7));
    assertThat(run.out()).endsWith("caught\n");
  }

  @Test
  default void streamedInputArrivesAsItIsWritten() throws IOException {
    Sandbox sandbox = site().start();
    Run run = Run.start(sandbox, command("cat").streamInput());
    run.command.input().write("one\n".getBytes(UTF_8));
    run.awaitOutput("one").command.input().close();
    assertThat(run.outcome()).isEqualTo(SUCCESS);

    Run closedAtOnce = Run.start(sandbox, command("cat").streamInput());
    closedAtOnce.command.input().close();
    assertThat(closedAtOnce.outcome()).isEqualTo(SUCCESS);
  }

  @Test
  default void writingToACommandThatNeverReadsFailsWhenItEnds() throws IOException {
    Run run = Run.start(site().start(), command("sleep 0.1").streamInput());
    assertThatThrownBy(() -> run.command.input().write(new byte[8 << 20]))
        .isInstanceOf(IOException.class);
    assertThat(run.outcome()).isEqualTo(SUCCESS);
  }

  @Test
  default void aTerminalHasASizeThatCanChange() throws IOException {
    Run run =
        Run.start(
            site().start(),
            command(
                    "test -t 0 -a -t 1 -a -t 2 && stty size; read x; stty size; echo \"got $x\" >&2")
                .terminal(new TerminalSize(100, 30)));
    run.awaitOutput("30 100").command.resize(new TerminalSize(132, 43));
    run.command.input().write("hi\n".getBytes(UTF_8));
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(run.out()).isEqualTo("30 100\r\nhi\r\n43 132\r\ngot hi\r\n");
  }
}
