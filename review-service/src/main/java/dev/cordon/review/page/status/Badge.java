package dev.cordon.review.page.status;

import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.CheckResult;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.util.Optional;

/** A state in a word or two. Its tone gives it a sign as well as a colour. */
public record Badge(String text, Tone tone) {
  /** Each is also a class of the style sheet, and the name of an icon. */
  public enum Tone {
    good,
    bad,
    warn,
    waits,
    busy,
    quiet
  }

  public static Badge of(Run run) {
    RunState state = run.state();
    if (run.isAtWork() && run.approvals().hasOpen()) {
      return new Badge("Held", Tone.waits);
    }
    return new Badge(
        Words.of(state),
        switch (state) {
          case delivered -> Tone.good;
          case failed, rejected -> Tone.bad;
          case in_review -> Tone.waits;
          case queued, preparing, running, capturing, delivering -> Tone.busy;
          default -> Tone.quiet;
        });
  }

  public static Badge of(Risk risk) {
    return new Badge(
        Words.of(risk) + " risk",
        risk == Risk.low ? Tone.quiet : risk == Risk.medium ? Tone.warn : Tone.bad);
  }

  public static Badge of(Command command) {
    return switch (command.state()) {
      case exited ->
          new Badge(
              "Exit " + command.exitCode().orElseThrow(),
              command.succeeded() ? Tone.good : Tone.bad);
      case running -> new Badge("Running", Tone.busy);
      case pending ->
          command.action().state() == Action.State.held
              ? of(command.action())
              : new Badge("Pending", Tone.busy);
      case killed -> new Badge("Killed", command.isForeground() ? Tone.bad : Tone.quiet);
      default -> new Badge(Words.of(command.state()), Tone.bad);
    };
  }

  public static Badge of(Action action) {
    return switch (action.state()) {
      case undecided -> new Badge("Pending", Tone.busy);
      case held -> new Badge("Held", Tone.waits);
      case cleared ->
          action.wasApproved() ? new Badge("Approved", Tone.warn) : new Badge("Allowed", Tone.good);
      case dropped -> new Badge("Dropped", Tone.quiet);
      case denied, rejected, unanswered -> new Badge(Words.of(action.state()), Tone.bad);
    };
  }

  public static Badge of(Approval approval) {
    return approval.outcome().map(Badge::of).orElse(new Badge("Waiting", Tone.waits));
  }

  public static Badge of(ApprovalOutcome outcome) {
    return new Badge(
        Words.of(outcome),
        switch (outcome) {
          case approved -> Tone.good;
          case rejected -> Tone.bad;
          case changes_requested -> Tone.warn;
          default -> Tone.quiet;
        });
  }

  public static Badge of(Reproduction verdict) {
    return new Badge(
        Words.of(verdict),
        switch (verdict) {
          case reproduced -> Tone.good;
          case not_reproduced -> Tone.bad;
          default -> Tone.warn;
        });
  }

  public static Badge of(Optional<CheckResult> check) {
    return check
        .map(
            it ->
                it.getPassed()
                    ? new Badge("Passed", Tone.good)
                    : new Badge(Words.heading(it.getResult()), Tone.bad))
        .orElse(new Badge("Did not run", Tone.quiet));
  }

  public static Badge of(TestResults tests) {
    String text =
        Words.number(tests.getPassed())
            + " passed"
            + part(tests.getFailed(), "failed")
            + part(tests.getSkipped(), "skipped")
            + part(tests.getFlaky(), "flaky")
            + part(tests.getUnreadable(), "unreadable");
    if (tests.getFailed() + tests.getUnreadable() > 0) {
      return new Badge(text, Tone.bad);
    }
    boolean clean = tests.getPassed() > 0 && tests.getSkipped() + tests.getFlaky() == 0;
    return new Badge(text, clean ? Tone.good : Tone.warn);
  }

  private static String part(long count, String word) {
    return count == 0 ? "" : ", " + Words.number(count) + " " + word;
  }
}
