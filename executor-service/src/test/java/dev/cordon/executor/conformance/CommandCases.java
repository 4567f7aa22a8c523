package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Cases.paths;
import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxProcess;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How commands start and end. */
interface CommandCases extends Cases {
  @Test
  default void eachCommandHasItsOwnResultAndTheNextOneWorks() throws IOException {
    Sandbox sandbox = site().start();
    Map.of(
            "set -e; false; true",
            1,
            "exit 3",
            3,
            "exec true",
            0,
            "kill -TERM $$",
            143,
            "kill -9 0",
            137,
            "-x",
            127,
            "if",
            2,
            "export LEAK=1; cd /; exec >&- 2>&- <&-",
            0)
        .forEach(
            (text, code) -> {
              assertThat(Run.start(sandbox, text).outcome())
                  .as(text)
                  .isEqualTo(new Outcome.Exited(code));
              assertThat(output(sandbox, "echo $PWD$LEAK")).isEqualTo("/workspace/project\n");
            });
  }

  @Test
  default void aDeletedFolderFailsOnlyTheCommandsThatAskForIt() throws IOException {
    site().file("sub/a", "");
    Sandbox sandbox = site().start();
    SandboxPath sub = SandboxPath.of("sub");
    assertThat(Run.start(sandbox, command("rm -r \"$PWD\"").cwd(sub)).outcome()).isEqualTo(SUCCESS);

    Run run = Run.start(sandbox, command("true").cwd(sub));
    assertThat(run.outcome())
        .isEqualTo(
            new Outcome.NotStarted(
                "cannot enter /workspace/project/sub: No such file or directory"));
    assertThat(run.command.pid()).isEmpty();
    assertThat(output(sandbox, "echo next")).isEqualTo("next\n");
  }

  @Test
  default void aCommandGetsItsVariablesPathAndPid() throws IOException {
    site().script("tools/cat", "echo mine");
    site().script("tools/bash", "echo not the shell");
    Run run =
        Run.start(
            site().start(),
            command("echo \"$$ $ODD\"; cat").env(Map.of("ODD", "a=b '\n é")).path(paths("tools")));
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(run.out()).isEqualTo(run.command.pid().orElseThrow() + " a=b '\n é\nmine\n");
  }

  @Test
  default void whatNoProcessCouldBeGivenDoesNotStart() throws IOException {
    Sandbox sandbox = site().start();
    for (CommandSpec.Builder spec :
        List.of(
            command("echo a\0b"),
            command("true").env(Map.of("A=B", "")),
            command("#" + "x".repeat(3 << 20)))) {
      assertThat(Run.start(sandbox, spec).outcome()).isInstanceOf(Outcome.NotStarted.class);
    }
    assertThat(output(sandbox, "echo next")).isEqualTo("next\n");
  }

  @Test
  default void aTextLongerThanOneArgumentRuns() throws IOException {
    String body = "$HOME \"😀\" \\ `x`\n".repeat(15_000);
    assertThat(output(site().start(), "cat <<'END'\n" + body + "END\necho $# $0"))
        .isEqualTo(body + "0 bash\n");
  }

  @Test
  default void nothingWaitsForAPerson() throws IOException {
    Sandbox sandbox = site().start();
    assertThat(output(sandbox, "cat; read x || echo empty")).isEqualTo("empty\n");
    assertThat(error(sandbox, "git init -q && touch a && git add a && git commit"))
        .contains("empty commit message");
    assertThat(output(sandbox, "git commit -qm first && git --paginate log"))
        .contains("Cordon agent", "first");
    assertThat(error(sandbox, "read x </dev/tty")).contains("/dev/tty");
  }

  @Test
  default void aBackgroundChildIsListedAndHeardAfterItsShellReturns() throws IOException {
    Sandbox sandbox = site().start();
    Run run =
        Run.start(
            sandbox,
            "mkfifo /tmp/go; { read x </tmp/go; echo later; exec sleep 600; } & echo started");
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(run.out()).isEqualTo("started\n");

    output(sandbox, "echo >/tmp/go");
    run.awaitOutput("later");
    until(
        () ->
            sandbox.processes().stream()
                .anyMatch(
                    process ->
                        process.command() == run.command
                            && process.arguments().equals(List.of("sleep", "600"))));
    assertThat(run.command.finished()).isNotDone();

    sandbox.close();
    assertThat(run.finished()).isInstanceOf(Outcome.Killed.class);
    assertThat(run.outcome()).isEqualTo(SUCCESS);
  }

  @Test
  default void aCommandFinishesWhenItsLastProcessDoes() throws IOException {
    Sandbox sandbox = site().start();
    Run run = Run.start(sandbox, "mkfifo /tmp/go; { read x </tmp/go; echo last; } & exit 4");
    assertThat(run.outcome()).isEqualTo(new Outcome.Exited(4));
    output(sandbox, "echo >/tmp/go");
    assertThat(run.finished()).isEqualTo(new Outcome.Exited(4));
    assertThat(run.out()).isEqualTo("last\n");
  }

  @Test
  default void aTimeOutLeavesNoneOfItsProcessesAndAllOfTheOthers() throws IOException {
    Sandbox sandbox = site().start();
    Run other = Run.start(sandbox, "echo up; exec sleep 700").awaitOutput("up");
    String text =
        "echo so far; trap '' TERM; ulimit -x 1 -m 1; (env -i setsid sleep 600 &) ; setsid sleep 600 & sleep 600";
    Run run = Run.start(sandbox, CommandSpec.builder(text, Duration.ofSeconds(1)));

    assertThat(run.outcome()).isEqualTo(new Outcome.TimedOut());
    assertThat(run.out()).isEqualTo("so far\n");
    assertThat(sandbox.processes())
        .extracting(SandboxProcess::command)
        .containsExactly(other.command);
    assertThat(output(sandbox, "cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\\0' ' '; true"))
        .contains("sleep 700")
        .doesNotContain("sleep 600");
  }

  @Test
  default void killingEverythingSparesTheSandboxAndItsOtherCommands() throws IOException {
    Sandbox sandbox = site().start();
    Run other = Run.start(sandbox, command("echo up; cat").streamInput()).awaitOutput("up");
    // The first test keeps this from ever running outside a sandbox's own process namespace.
    assertThat(error(sandbox, "grep -q /.cordon/guest /proc/1/cmdline && kill -9 -1"))
        .contains("not permitted");
    other.command.input().close();
    assertThat(other.outcome()).isEqualTo(SUCCESS);
  }

  @Test
  default void commandsRunSideBySide() throws IOException {
    Sandbox sandbox = site().start();
    List<Run> runs =
        IntStream.range(0, 20)
            .mapToObj(n -> Run.start(sandbox, command("echo up; read x; echo $x").streamInput()))
            .toList();
    runs.forEach(run -> run.awaitOutput("up"));
    for (int n = runs.size() - 1; n >= 0; n--) {
      runs.get(n).command.input().write((n + "\n").getBytes(UTF_8));
      assertThat(runs.get(n).outcome()).isEqualTo(SUCCESS);
      assertThat(runs.get(n).out()).isEqualTo("up\n" + n + "\n");
    }
  }
}
