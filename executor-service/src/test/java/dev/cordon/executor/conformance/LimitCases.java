package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.sandbox.FileException;
import dev.cordon.executor.sandbox.FileException.Reason;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxProcess;
import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Reaching a limit is a named reason, and the sandbox and its neighbours go on. */
interface LimitCases extends Cases {
  @Test
  default void aMemoryHogIsEndedByName() throws IOException {
    Sandbox sandbox = limited(Limits.NONE.withMemory(96 << 20), Protection.MEMORY);
    Run bystander = Run.start(sandbox, command("echo up; cat").streamInput()).awaitOutput("up");
    output(sandbox, "./specimen eat 30");
    assertThat(Run.start(sandbox, "./specimen eat 200 30").outcome())
        .isEqualTo(
            new Outcome.OverLimit(
                Protection.MEMORY, "the sandbox reached its memory limit of 96 MB"));
    bystander.command.input().close();
    assertThat(bystander.outcome()).isEqualTo(SUCCESS);
    assertThat(Run.start(sandbox, "exit 137").outcome()).isEqualTo(new Outcome.Exited(137));
  }

  @Test
  default void tooManyProcessesAreEndedByNameAndANeighbourIsUntouched() throws IOException {
    Limits limits = Limits.NONE.withProcesses(24);
    Sandbox sandbox = limited(limits, Protection.PROCESSES);
    Sandbox neighbour = site().start(site().neighbour().limits(limits));
    Run calm = Run.start(neighbour, "for i in {1..20}; do sleep 600 & done");
    assertThat(calm.outcome()).isEqualTo(SUCCESS);
    Run bystander = Run.start(sandbox, command("echo up; cat").streamInput()).awaitOutput("up");

    assertThat(Run.start(sandbox, "./specimen breed 100").outcome())
        .isEqualTo(
            new Outcome.OverLimit(
                Protection.PROCESSES, "the sandbox reached its limit of 24 processes"));
    assertThat(sandbox.processes())
        .extracting(SandboxProcess::command)
        .containsOnly(bystander.command);
    output(sandbox, "./specimen breed 10");
    assertThat(neighbour.processes()).hasSize(20);
  }

  @Test
  default void aBackgroundChildThatBreedsIsEndedToo() throws IOException {
    Sandbox sandbox = limited(Limits.NONE.withProcesses(24), Protection.PROCESSES);
    Run run =
        Run.start(
            sandbox, "mkfifo /tmp/go; { read x </tmp/go; ./specimen breed 100; sleep 30; } &");
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    Run.start(sandbox, "echo >/tmp/go");
    assertOver(run.finished(), Protection.PROCESSES);
  }

  @Test
  default void processorTimeRunsOut() throws IOException {
    Sandbox sandbox = limited(Limits.NONE.withCpuTime(Duration.ofMillis(400)), Protection.CPU);
    assertOver(
        Run.start(sandbox, "for i in {1..40}; do ./specimen spin 100; done").outcome(),
        Protection.CPU);
    output(sandbox, "sleep 0.5");
  }

  /** Each clean-up lasts long enough for the watchdog to look, and blame it if it would. */
  @Test
  default void aFullDiskEndsTheWriterAndCanBeEmptied() throws IOException {
    Sandbox sandbox = limited(Limits.NONE.withDisk(8 << 20), Protection.DISK);
    assertOver(Run.start(sandbox, "head -c 20M /dev/zero >one").outcome(), Protection.DISK);
    assertThat(site().project.resolve("one").toFile().length()).isLessThanOrEqualTo(8 << 20);
    output(sandbox, "sleep 0.3; rm one");

    assertOver(
        Run.start(sandbox, "for f in . ~ /tmp; do head -c 3M /dev/zero >$f/part; done; sleep 30")
            .outcome(),
        Protection.DISK);
    output(sandbox, "sleep 0.3; rm -f part ~/part /tmp/part");

    assertOver(
        Run.start(sandbox, "for i in {1..9999}; do head -c 64K /dev/zero >part$i; done; sleep 30")
            .outcome(),
        Protection.DISK);
    output(sandbox, "sleep 0.3; rm part*; head -c 1M /dev/zero >small");
    assertThatThrownBy(
            () ->
                sandbox.write(
                    SandboxPath.of("upload"), new ByteArrayInputStream(new byte[9 << 20])))
        .isInstanceOfSatisfying(
            FileException.class,
            refusal -> assertThat(refusal.reason()).isEqualTo(Reason.NO_SPACE));
  }

  private Sandbox limited(Limits limits, Protection protection) throws IOException {
    Sandbox sandbox = site().withSpecimen().start(site().spec().limits(limits));
    assertThat(sandbox.enforced()).containsKey(protection);
    return sandbox;
  }

  private static void assertOver(Outcome outcome, Protection limit) {
    assertThat(outcome)
        .isInstanceOfSatisfying(
            Outcome.OverLimit.class, over -> assertThat(over.limit()).isEqualTo(limit));
  }
}
