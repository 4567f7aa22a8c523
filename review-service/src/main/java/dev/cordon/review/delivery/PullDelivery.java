package dev.cordon.review.delivery;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.review.forge.Project;
import dev.cordon.review.forge.Pull;
import dev.cordon.review.markup.Markup;
import dev.cordon.review.push.BranchPusher;
import dev.cordon.review.push.Drift;
import dev.cordon.review.push.Push;
import dev.cordon.review.rest.Denied;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.ChangedPath;
import dev.cordon.schemas.avro.PullRequest;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One try at a pull request. Each step looks before it acts, so a try can stop anywhere. */
final class PullDelivery {

  private final Run run;
  private final Project project;
  private final BranchPusher pusher;
  private final Summary summary;
  private final ChangeDelivered.Builder delivered;
  private final List<String> warnings = new ArrayList<>();

  PullDelivery(
      Run run,
      Project project,
      BranchPusher pusher,
      Summary summary,
      ChangeDelivered.Builder delivered) {
    this.run = run;
    this.project = project;
    this.pusher = pusher;
    this.summary = summary;
    this.delivered = delivered;
  }

  /** One from an earlier try counts even if it was merged since, and its branch deleted. */
  void open() throws IOException, InterruptedException {
    Push push = Pushes.of(run, run.id().branch());
    String commit = BranchPusher.idOf(push);
    String mark = Markup.markOf(commit);
    List<Pull> known = project.pullsFrom(push.branch());
    Optional<Pull> earlier =
        known.stream()
            .filter(it -> it.text().contains(mark) || it.head().equals(commit))
            .findFirst();
    if (earlier.isPresent()) {
      if (earlier.get().isOpen()) {
        noteDriftAgain(push, earlier.get().base());
      }
      finish(earlier.get(), push, commit);
      return;
    }
    String base = base(push);
    noteDrift(push, base);
    pusher.push(push);
    String text = Markup.MARKDOWN.marked(mark, summary.text(warnings));
    Pull.Proposal proposal =
        new Pull.Proposal(push.branch(), base, CommitMessage.subject(run), text, mustBeDraft());
    Optional<Pull> open = known.stream().filter(Pull::isOpen).findFirst();
    finish(open.isPresent() ? open.get() : propose(proposal), push, commit);
  }

  /** Adds a commit to the pull request of an earlier run. */
  void addTo(ChangeDelivered earlier) throws IOException, InterruptedException {
    Push push = Pushes.of(run, earlier.getBranch().orElseThrow());
    String commit = BranchPusher.idOf(push);
    Pull pull = project.pull(earlier.getPullRequest().orElseThrow().getNumber());
    if (!pull.head().equals(commit)) {
      if (!pull.isOpen()) {
        throw new RunFailure(
            "pull_request_closed", pull.url() + " is no longer open, so nothing was pushed.");
      }
      if (mustBeDraft() && !pull.draft()) {
        throw new RunFailure(
            "not_a_draft",
            "The policy lets this change out only to a draft, and %s is not one. Make it a draft, and ask again."
                .formatted(pull.url()));
      }
      pusher.append(push);
    }
    try {
      project.onPull(pull.number()).postOnce(commit, summary.text(warnings));
    } catch (Denied e) {
      warnings.add("the summary could not be posted: " + e.getMessage());
    }
    finish(pull, push, commit);
  }

  /** A request whose answer was lost may not show in a list yet; the forge still knows of it. */
  private Pull propose(Pull.Proposal proposal) throws IOException, InterruptedException {
    try {
      return project.open(proposal);
    } catch (Denied e) {
      if (String.valueOf(e.getMessage()).contains("already exists")) {
        throw new IOException(e.getMessage(), e);
      }
      throw e;
    }
  }

  /** The branch that the task named, or for a tag or a commit the default one. */
  private String base(Push push) throws IOException, InterruptedException {
    Optional<String> named = pusher.branchOfStart(push);
    return named.isPresent() ? named.get() : project.defaultBranch();
  }

  private void noteDrift(Push push, String base) throws IOException {
    List<String> paths =
        run.round().change().orElseThrow().getPaths().stream().map(ChangedPath::getPath).toList();
    Drift drift = pusher.drift(push, base, paths);
    if (drift.commits() > 0) {
      warnings.add(
          "%s has gained %s since the run began, and the checks ran without %s"
              .formatted(
                  base,
                  Summary.count(drift.commits(), "commit"),
                  drift.commits() == 1 ? "it" : "them"));
    }
    if (!drift.overlap().isEmpty()) {
      warnings.add(
          "%s has also changed %s, which may conflict"
              .formatted(base, Excerpt.of(String.join(", ", drift.overlap()), 200)));
    }
  }

  /** Once the pull request exists, nothing about its base can fail the run. */
  private void noteDriftAgain(Push push, String base) throws IOException {
    try {
      noteDrift(push, base);
    } catch (RunFailure e) {
      warnings.add(String.valueOf(e.getMessage()));
    }
  }

  private boolean mustBeDraft() {
    return run.review().filter(Approval::isDraftOnly).isPresent();
  }

  /** The change is out by now, so a status that is refused does not fail the run. */
  private void finish(Pull pull, Push push, String commit)
      throws IOException, InterruptedException {
    try {
      project.report(summary.status(commit, push.branch()));
    } catch (Denied e) {
      warnings.add("the commit's status could not be set: " + e.getMessage());
    }
    delivered
        .setBranch(push.branch())
        .setCommit(commit)
        .setPullRequest(
            new PullRequest(project.path(), pull.number(), pull.url(), pull.base(), pull.draft()))
        .setWarnings(warnings);
  }
}
