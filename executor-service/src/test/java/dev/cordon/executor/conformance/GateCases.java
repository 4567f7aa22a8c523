package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Cases.paths;
import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The exec gate, on the runtimes that have one. */
interface GateCases extends Cases {

  @Test
  default void aPushDeepInsideMakeGoesOnOrFailsAsAnswered() throws IOException {
    site().file("Makefile", "all:\n\t@./release.sh\n");
    site().script("release.sh", "sh -c 'git push -q /tmp/remote HEAD:refs/heads/pushed'");
    try (Sandbox first = site().start()) {
      output(first, "git init -q && git commit -q --allow-empty -m one");
    }
    assertPushIsHeld(gated("git"), "make");
  }

  /** Runs a command that ends up pushing to {@code /tmp/remote}, once denied and once allowed. */
  default void assertPushIsHeld(Sandbox sandbox, String text) {
    assertThat(answered(sandbox, "git init -q --bare /tmp/remote").outcome()).isEqualTo(SUCCESS);
    Run denied = Run.start(sandbox, text);
    Run.Question question = denied.question();
    assertThat(question.exec().arguments()).startsWith("git", "push");
    assertThat(question.exec().cwd()).isEqualTo("/workspace/project");
    question.deny("the reviewer said no");
    assertThat(denied.outcome()).isInstanceOf(Outcome.Exited.class).isNotEqualTo(SUCCESS);
    assertThat(denied.err()).containsOnlyOnce("cordon: the reviewer said no\n");
    assertThat(output(sandbox, "ls /tmp/remote/refs/heads")).isEmpty();

    assertThat(answered(sandbox, text).outcome()).isEqualTo(SUCCESS);
    assertThat(output(sandbox, "ls /tmp/remote/refs/heads")).isEqualTo("pushed\n");
  }

  @Test
  default void aWatchedProgramIsHeldHoweverItIsNamed() throws IOException {
    site().withSpecimen();
    Sandbox sandbox = gated("tou*");
    output(sandbox, "ln -s \"$(type -P touch)\" alias");
    for (String text :
        List.of(
            "touch x",
            "./alias x",
            "exec -a innocent touch x",
            "env -i /usr/bin/../bin/touch x",
            "./specimen exec touch x",
            "/dev/fd/5 x 5<alias",
            "(setsid touch x &) | cat")) {
      Run run = Run.start(sandbox, text);
      Run.Question question = run.question();
      assertThat(question.exec().file()).as(text).endsWith("/touch");
      question.deny("no");
      run.finished();
      assertThat(site().project.resolve("x")).as(text).doesNotExist();
    }
  }

  @Test
  default void theReasonGoesWhereTheCallersErrorsGo() throws IOException {
    Run run = Run.start(gated("touch"), "said=$(touch x 2>&1); echo \"[$said]\"");
    run.question().deny("ask for less");
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(run.out()).startsWith("[cordon: ask for less\n");
  }

  @Test
  default void theTimeOutStandsStillWhileAProgramIsHeld() throws IOException {
    Sandbox sandbox = gated("touch");
    Run held =
        Run.start(
            sandbox, CommandSpec.builder("touch x; echo passed; sleep 600", Duration.ofSeconds(1)));
    Run.Question question = held.question();
    assertThat(
            Run.start(sandbox, CommandSpec.builder("sleep 600", Duration.ofMillis(1200))).outcome())
        .isEqualTo(new Outcome.TimedOut());
    assertThat(held.command.outcome()).isNotDone();

    question.allow();
    assertThat(held.outcome()).isEqualTo(new Outcome.TimedOut());
    assertThat(held.out()).isEqualTo("passed\n");
  }

  @Test
  default void aQuestionIsWithdrawnWhenItsCallerEnds() throws IOException {
    Sandbox sandbox = gated("touch");
    Run run =
        Run.start(sandbox, command("touch x & read go; kill -9 $!; read never").streamInput());
    Run.Question question = run.question();
    run.command.input().write('\n');
    until(question.answer()::isCancelled);

    Run killed = Run.start(sandbox, "touch x");
    Run.Question other = killed.question();
    killed.command.kill();
    until(other.answer()::isCancelled);
    assertThat(site().project.resolve("x")).doesNotExist();
  }

  @Test
  default void anAnswerThatFailsIsNoPermission() throws IOException {
    Run run = Run.start(gated("touch"), "touch x");
    run.question().answer().completeExceptionally(new IOException("no policy service"));
    assertThat(run.outcome()).isEqualTo(new Outcome.Exited(126));
    assertThat(site().project.resolve("x")).doesNotExist();
  }

  @Test
  default void wordsThatWereCutShortSaySo() throws IOException {
    Run run = Run.start(gated("touch"), "touch $(seq 100000 130000)");
    Run.Question question = run.question();
    assertThat(question.exec().truncated()).isTrue();
    question.deny("too long");
    assertThat(run.outcome()).isEqualTo(new Outcome.Exited(126));
  }

  @Test
  default void everyProgramIsReportedWithItsParentBeforeTheOutcome() throws IOException {
    site().script("outer", "(cat /dev/null '' ; true) 2>/dev/null; true");
    Run run =
        Run.start(
            gated(),
            "./outer 'a b'; env absent-program; for i in {1..300}; do /usr/bin/true; done");
    assertThat(run.outcome()).isEqualTo(SUCCESS);
    assertThat(run.execs).hasSize(303);
    Exec outer = run.execs.get(0);
    assertThat(outer)
        .isEqualTo(
            new Exec(
                outer.pid(),
                run.command.pid().orElseThrow(),
                "./outer",
                "/workspace/project/outer",
                "/workspace/project",
                List.of("./outer", "a b"),
                false));
    assertThat(run.execs.get(1).arguments()).containsExactly("cat", "/dev/null", "");
    assertThat(run.execs.get(1).parent()).isEqualTo(outer.pid());
  }

  @Test
  default void theWorkspaceFilesThatACommandReadsAreReportedOnRequest() throws IOException {
    site().file("src/a", "");
    site().file("b", "");
    site().file("untouched", "");
    Sandbox sandbox = site().start(site().spec().reportReads(true));
    assertThat(sandbox.enforced()).containsKey(Protection.FILE_READS);
    Run run =
        Run.start(
            sandbox,
            "ln -s $PWD/b /tmp/link; grep -r x src; cat src/a /tmp/link /etc/passwd absent; ls; echo >written");
    run.outcome();
    assertThat(run.reads).isEqualTo(paths("src/a", "b"));
  }

  default Sandbox gated(String... watched) throws IOException {
    Sandbox sandbox = site().start(site().spec().watch(Set.of(watched)));
    assertThat(sandbox.enforced()).containsKey(Protection.EXEC_GATE);
    return sandbox;
  }

  private static Run answered(Sandbox sandbox, String text) {
    return new Run() {
      @Override
      public CompletableFuture<GateAnswer> ask(Exec exec) {
        return CompletableFuture.completedFuture(new GateAnswer.Allow());
      }
    }.in(sandbox, command(text));
  }
}
