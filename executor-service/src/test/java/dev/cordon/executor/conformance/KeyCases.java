package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.TerminalSize;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Control keys, which gVisor's terminals may lack. */
interface KeyCases extends Cases {
  @Test
  default void closingATerminalsInputTypesControlD() throws IOException {
    Run run = Run.start(site().start(), command("cat").terminal(new TerminalSize(80, 24)));
    run.command.input().close();
    assertThat(run.outcome()).isEqualTo(SUCCESS);
  }

  /** Many programs close their streams just before they exit. */
  @Test
  default void aCommandThatClosesItsTerminalIsNotHungUpOn() throws IOException {
    Run run =
        Run.start(
            site().start(),
            command("cat; exec <&- >&- 2>&-; sleep 0.2").terminal(new TerminalSize(80, 24)));
    run.command.input().close();
    assertThat(run.outcome()).isEqualTo(SUCCESS);
  }

  @Test
  default void controlCInterruptsACommandInATerminal() throws IOException {
    Run run =
        Run.start(
            site().start(), command("echo up; exec sleep 600").terminal(new TerminalSize(80, 24)));
    run.awaitOutput("up").command.input().write(3);
    assertThat(run.outcome()).isEqualTo(new Outcome.Exited(130));
  }
}
