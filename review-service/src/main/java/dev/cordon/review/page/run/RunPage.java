package dev.cordon.review.page.run;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Right;
import dev.cordon.review.page.diff.Images;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.page.text.Query;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Validation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A run as one caller looks at it.
 *
 * @param round the one asked for; else the present one, or if the run ended before that had a
 *     change, the last that did
 * @param since the earlier round that the diff starts from, in place of the base
 */
public record RunPage(Run run, Round round, Optional<Round> since, Caller caller, Query query) {
  /** The parts of the page. */
  public enum Tab {
    review,
    timeline,
    transcript,
    tests,
    packages,
    network,
    artifacts,
    policy
  }

  public static RunPage of(Run run, Caller caller, Query query) {
    List<Round> rounds = run.round().history();
    Round round =
        query
            .number("round", 1, rounds.size())
            .map(number -> rounds.get(number - 1))
            .or(() -> run.hasEnded() ? run.round().lastRecorded() : Optional.empty())
            .orElse(run.round());
    Optional<Round> since =
        query.number("since", 1, rounds.size()).map(number -> rounds.get(number - 1));
    if (since.filter(it -> it.number() >= round.number() || it.change().isEmpty()).isPresent()) {
      throw new Query.Unusable("since", query.text("since"), "an earlier round with a change");
    }
    return new RunPage(run, round, since, caller, query);
  }

  public Tab tab() {
    return query.word("tab", List.of(Tab.values())).orElse(Tab.review);
  }

  public List<Tab> tabs() {
    return Stream.of(Tab.values())
        .filter(tab -> tab != Tab.transcript || run.hasInsideAgent())
        .toList();
  }

  /** A tab of this round, with no other parameter. */
  public Query at(Tab tab) {
    return new Query(Links.run(run.id()), Map.of("round", query.text("round")))
        .with("tab", tab == Tab.review ? "" : tab);
  }

  /** The number beside a tab's name; 0 for none. */
  public long count(Tab tab) {
    return switch (tab) {
      case review -> round.change().map(ChangeRecorded::getFiles).orElse(0);
      case timeline -> run.commands().size();
      case tests -> tests().map(it -> it.getPassed() + it.getFailed() + it.getSkipped()).orElse(0L);
      case packages ->
          run.traffic().stream()
              .flatMap(sandbox -> sandbox.getInstalls().values().stream())
              .mapToLong(Integer::longValue)
              .sum();
      case artifacts -> artifacts().size();
      case transcript, network, policy -> 0;
    };
  }

  public boolean isLatest() {
    return round.number() == run.round().number();
  }

  public boolean may(Right right) {
    return right.allows(caller, Optional.of(run));
  }

  public Optional<Approval> review() {
    return reviewOf(round);
  }

  public Optional<Approval> reviewOf(Round each) {
    return run.approvals().find(Approval.idOfChange(run.id(), each.number()));
  }

  /** The approvals that hold up an action. */
  public List<Approval> held() {
    return run.approvals().open().stream()
        .filter(approval -> approval.request().getKind() != ApprovalKind.change)
        .toList();
  }

  public List<Command> checks() {
    return run.commands().all().stream()
        .filter(it -> it.request().getKind() == CommandKind.check && it.round() == round.number())
        .toList();
  }

  public List<Command> lastCommands() {
    List<Command> all = run.commands().all();
    return all.subList(Math.max(0, all.size() - 8), all.size());
  }

  public Optional<TestResults> tests() {
    return round.change().flatMap(ChangeRecorded::getTests);
  }

  public List<Artifact> artifacts() {
    return round.artifacts();
  }

  public List<Artifact> screenshots() {
    return artifacts().stream()
        .filter(it -> Images.isNamedAsOne(it.getPath()))
        .filter(it -> it.getContent().getSize() <= Images.MAX_BYTES)
        .toList();
  }

  /** The screenshots that the task asked for, in its order, and those that failed too. */
  public List<ScreenshotTaken> taskShots() {
    return round.screenshots().stream().filter(ScreenshotTaken::getOfTask).toList();
  }

  /** The newest few of the other pictures. */
  public List<Artifact> otherShots() {
    List<Artifact> asked =
        taskShots().stream().flatMap(it -> Browsing.artifact(it).stream()).toList();
    List<Artifact> others = screenshots().stream().filter(it -> !asked.contains(it)).toList();
    return others.subList(Math.max(0, others.size() - 3), others.size());
  }

  /** What a picture is of: the page, if Cordon took it, and else the file's path. */
  public String caption(Artifact picture) {
    return round.screenshots().stream()
        .filter(taken -> Browsing.artifact(taken).equals(Optional.of(picture)))
        .map(taken -> taken.getUrl() + " at " + taken.getViewport())
        .findFirst()
        .orElse(picture.getPath());
  }

  public String link(Artifact artifact) {
    return Links.artifact(run.id(), round.number(), artifact.getPath());
  }

  /** One of the lists in the summaries of the run's traffic. */
  public List<String> traffic(Function<TrafficRecorded, List<String>> names) {
    return run.namedInTraffic(names).stream().sorted().toList();
  }

  public boolean canValidate() {
    return isLatest()
        && run.state() == RunState.in_review
        && Validation.hasWork(run)
        && Validation.underWay(run).isEmpty()
        && may(Right.validate);
  }

  /** The ports that the caller can ask for a preview of now. */
  public List<Integer> previewPorts() {
    boolean serves = run.state() == RunState.running || run.state() == RunState.in_review;
    return serves && may(Right.inspect)
        ? run.terms().getSandbox().getPreviewPorts().stream()
            .filter(port -> port != Browsing.PORT)
            .toList()
        : List.of();
  }
}
