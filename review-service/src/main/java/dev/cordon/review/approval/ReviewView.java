package dev.cordon.review.approval;

import dev.cordon.platform.identity.Caller;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.CheckComparison;
import dev.cordon.schemas.avro.CheckResult;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Validation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** All that leads the review of one round's change. */
public record ReviewView(
    String run,
    int round,
    String tree,
    Optional<Risk> risk,
    List<Attention> findings,
    List<String> blocks,
    Optional<ApprovalView> approval,
    Optional<CleanRoom> validation,
    Optional<SentBack> sentBack) {

  /** The request for changes that started a round. */
  public record SentBack(int round, String by, Optional<String> comment) {}

  /** A finding. */
  public record Attention(
      FindingKind kind,
      Risk risk,
      String message,
      Optional<String> category,
      List<String> paths,
      List<String> commands,
      List<String> items,
      int count) {}

  /**
   * A validation.
   *
   * @param state running, stopped if the review ended first, or else its verdict
   */
  public record CleanRoom(
      int number,
      String requestedBy,
      Instant requestedAt,
      String state,
      Optional<String> reason,
      String beforeRun,
      String afterRun,
      List<Check> checks,
      List<String> fixedTests,
      List<String> brokenTests) {}

  /** One check in the run's own sandbox, on the base alone, and on the base with the change. */
  public record Check(
      String command, Result agent, Optional<Result> before, Optional<Result> after) {}

  /** How a check ended. */
  public record Result(boolean passed, String result) {}

  /** The review of a round whose change is recorded. */
  public static ReviewView of(Run run, Round round, Caller caller) {
    Optional<ChangeAssessed> assessed = round.assessment();

    return new ReviewView(
        run.id().value(),
        round.number(),
        round.change().orElseThrow().getTree(),
        RoundFindings.risk(round),
        RoundFindings.of(round).stream().map(ReviewView::attention).toList(),
        assessed.map(ChangeAssessed::getBlocks).orElse(List.of()),
        run.approvals()
            .find(Approval.idOfChange(run.id(), round.number()))
            .map(it -> ApprovalView.of(it, caller)),
        round.validation().map(it -> cleanRoom(run, it)),
        run.approvals()
            .find(Approval.idOfChange(run.id(), round.number() - 1))
            .flatMap(Approval::settlement)
            .map(it -> new SentBack(round.number() - 1, it.by(), it.comment())));
  }

  private static Attention attention(Finding finding) {
    return new Attention(
        finding.getKind(),
        finding.getRisk(),
        finding.getMessage(),
        finding.getCategory(),
        finding.getPaths(),
        finding.getCommands(),
        finding.getItems(),
        finding.getCount());
  }

  private static CleanRoom cleanRoom(Run run, Validation validation) {
    Optional<ValidationEnded> end = validation.end();
    boolean running = Validation.underWay(run).equals(Optional.of(validation));
    return new CleanRoom(
        validation.number(),
        validation.by(),
        validation.at(),
        end.map(it -> it.getVerdict().name()).orElse(running ? "running" : "stopped"),
        end.map(ValidationEnded::getReason),
        validation.request().getBeforeRun(),
        validation.request().getAfterRun(),
        end.map(ValidationEnded::getChecks).orElse(List.of()).stream()
            .map(ReviewView::check)
            .toList(),
        end.map(ValidationEnded::getFixedTests).orElse(List.of()),
        end.map(ValidationEnded::getBrokenTests).orElse(List.of()));
  }

  private static Check check(CheckComparison check) {
    return new Check(
        check.getCommand(), result(check.getAgent()),
        check.getBefore().map(ReviewView::result), check.getAfter().map(ReviewView::result));
  }

  private static Result result(CheckResult result) {
    return new Result(result.getPassed(), result.getResult());
  }
}
