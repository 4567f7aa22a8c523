package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.result;
import static dev.cordon.executor.conformance.Run.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The bytes that go in and out of a command. */
interface OutputCases extends Cases {
  @Test
  default void outputIsTheBytesThatWereWritten() throws IOException {
    Run run =
        Run.start(
            site().start(),
            "printf '\\xe2'; printf '\\x82'; printf '\\xac\\0\\xff'; echo oops >/dev/stderr");
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(run.stdout.toByteArray()).containsExactly(0xe2, 0x82, 0xac, 0, 0xff);
    assertThat(run.err()).isEqualTo("oops\n");
  }

  @Test
  default void largeInputComesBackWhole() throws IOException {
    byte[] input = new byte[5 << 20];
    new Random(1).nextBytes(input);
    Sandbox sandbox = site().start();
    Run run = Run.start(sandbox, command("cat").stdin(input));
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(Digest.of(run.stdout.toByteArray())).isEqualTo(Digest.of(input));
    assertThat(Run.start(sandbox, command("true").stdin(input)).outcome()).isEqualTo(SUCCESS);
  }

  @Test
  default void oneVeryLongLineIsCountedToItsLastByte() throws IOException {
    AtomicLong count = new AtomicLong();
    Command command =
        site()
            .start()
            .start(
                command("dd if=/dev/zero bs=1M count=300 status=none").build(),
                (stream, bytes) -> count.addAndGet(bytes.length));
    assertThat(result(command.outcome())).isEqualTo(SUCCESS);
    assertThat(count).hasValue(300 << 20);
  }

  @Test
  default void aStalledListenerStopsItsCommandAndNoOther() throws IOException {
    Sandbox sandbox = site().start();
    CompletableFuture<Void> resume = new CompletableFuture<>();
    AtomicLong count = new AtomicLong();
    Command flood =
        sandbox.start(
            command("yes").build(),
            (stream, bytes) -> {
              count.addAndGet(bytes.length);
              resume.join();
            });
    until(() -> count.get() > 0);
    assertThat(output(sandbox, "head -c 20M /dev/zero | wc -c")).isEqualTo((20 << 20) + "\n");

    flood.kill();
    until(() -> sandbox.processes().isEmpty());
    resume.complete(null);
    assertThat(result(flood.outcome())).isInstanceOf(Outcome.Killed.class);
    assertThat(count.get()).as("all that it could write meanwhile").isLessThan(2 << 20);
  }

  @Test
  default void aFloodingChildDoesNotHoldBackItsShellsExit() throws IOException {
    Command command =
        site().start().start(command("yes & sleep 0.1").build(), (stream, bytes) -> {});
    assertThat(result(command.outcome())).isEqualTo(SUCCESS);
  }

  @Test
  default void aCommandWhoseOutputCannotBeRecordedDoesNotPass() throws IOException {
    Sandbox sandbox = site().start();
    for (String text : List.of("echo a", "echo a; sleep 600")) {
      Command command =
          sandbox.start(
              command(text).build(),
              (stream, bytes) -> {
                throw new IllegalStateException("disk full");
              });
      assertThat(result(command.outcome()))
          .isInstanceOfSatisfying(
              Outcome.Killed.class, killed -> assertThat(killed.reason()).contains("disk full"));
    }
  }
}
