package dev.cordon.review.tracker;

import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.forge.Project.Remark;
import dev.cordon.review.forge.Pull;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.review.webhook.Heard.Issue;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether an ask becomes a task, and writes that task. */
final class Orders {
  private static final String BRANCHES = "agent/";
  private static final int EARLIER_PROMPT_CHARS = 16_000;
  private static final Ignore NOT_ALLOWED = new Ignore("the user is not allowed to ask");

  /** What is to be done about an ask. */
  sealed interface Order {}

  record Submit(Task task) implements Order {}

  /** Nothing is posted, so a stranger cannot make Cordon speak. */
  record Ignore(String reason) implements Order {}

  /** Someone who may ask is told why not. */
  record Refuse(String reason) implements Order {}

  private final Runs runs;

  Orders(Runs runs) {
    this.runs = runs;
  }

  /** The same act always gives the same id, such as {@code shop-12-3fa91c0b}. */
  static RunId idOf(Tracker tracker, Ask ask) {
    String project = ask.place().project();
    String name =
        project
            .substring(project.lastIndexOf('/') + 1)
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    String act =
        String.join(
            "\n",
            tracker.name(),
            tracker.desk().keyOf(ask.place()).toLowerCase(Locale.ROOT),
            ask.occasion());
    return new RunId(
        (name.isEmpty() ? "issue" : name.substring(0, Math.min(name.length(), 30)))
            + "-"
            + ask.place().number()
            + "-"
            + Digest.of(act).hex().substring(0, 8));
  }

  Order decide(Tracker tracker, Ask ask) throws IOException, InterruptedException {
    Optional<String> objection = tracker.objection(ask);
    if (objection.isPresent()) {
      return new Ignore(objection.get());
    }
    if (ask.place().pull() && tracker.desk() instanceof Desk.OfForge forge) {
      return followUp(tracker, forge.find(ask.place()), ask);
    }
    Route route = tracker.routeOf(ask).orElseThrow();
    if (!tracker.desk().permits(route.allowed(), ask)) {
      return NOT_ALLOWED;
    }
    Issue issue = tracker.desk().issueOf(ask);
    Task template = route.task(tracker.desk().repoOf(ask.place()));
    String prompt =
        paragraphs(
            Stream.of(
                issue.title(),
                issue.text(),
                route.command().map(it -> it.dropFrom(ask.comment())).orElse(""),
                template.getPrompt().orElse("")));
    return new Submit(filledIn(template, tracker, ask, issue.url(), prompt).build());
  }

  /** The task is the first run's own, so a comment cannot choose a policy or an agent. */
  private Order followUp(Tracker tracker, Forges.Found forge, Ask ask)
      throws IOException, InterruptedException {
    Tracker.FollowUps rules = tracker.followUps().orElseThrow();
    Pull pull = forge.project().pull(ask.place().number());
    Optional<Run> first = openerOf(pull, forge);
    if (first.isEmpty() || !pull.isOpen()) {
      return new Ignore(first.isEmpty() ? "Cordon did not open this pull request" : "it is closed");
    }
    List<Remark> remarks = new ArrayList<>(List.of(new Remark(ask.line(), ask.comment())));
    if (ask.review() != 0) {
      remarks.addAll(forge.project().remarks(pull.number(), ask.review()));
    }
    if (!(pull.draft() && rules.anyOnDrafts())
        && remarks.stream().map(Remark::text).noneMatch(rules.command()::starts)) {
      return new Ignore("the comment does not start with " + rules.command().words());
    }
    if (!tracker.desk().permits(rules.allowed(), ask)) {
      return NOT_ALLOWED;
    }
    String asked = paragraphs(remarks.stream().map(it -> worded(it, rules.command())));
    if (asked.isEmpty()) {
      return new Ignore("the comment asks for nothing");
    }
    if (!pull.draft() && first.get().review().filter(Approval::isDraftOnly).isPresent()) {
      return new Refuse("The policy sends changes only to a draft. Make this one, and ask again.");
    }
    Task earlier = first.get().task();
    String prompt =
        paragraphs(
            Stream.of(
                asked,
                "That is a reviewer's comment on the pull request whose branch is checked out.",
                earlier
                    .getPrompt()
                    .map(it -> "The first task was:\n\n" + Excerpt.of(it, EARLIER_PROMPT_CHARS))
                    .orElse("")));
    return new Submit(
        filledIn(earlier, tracker, ask, pull.url(), prompt)
            .setRef(pull.branch())
            .setFollows(first.get().id().value())
            .build());
  }

  private Optional<Run> openerOf(Pull pull, Forges.Found forge) throws IOException {
    String id =
        pull.branch().startsWith(BRANCHES) ? pull.branch().substring(BRANCHES.length()) : "";
    return (RunId.isValid(id) ? runs.find(new RunId(id)) : Optional.<Run>empty())
        .filter(
            run ->
                forge
                    .deliveryOf(run)
                    .filter(it -> it.getPullRequest().orElseThrow().getNumber() == pull.number())
                    .isPresent());
  }

  private static String worded(Remark remark, Keyword command) {
    String text = command.dropFrom(remark.text());
    return text.isEmpty() || remark.place().isEmpty()
        ? text
        : text + "\n(at " + remark.place() + ")";
  }

  private static Task.Builder filledIn(
      Task task, Tracker tracker, Ask ask, String url, String prompt) {
    return Task.newBuilder(task)
        .setId(idOf(tracker, ask).value())
        .setSource(
            new TaskSource(
                tracker.name(), tracker.desk().keyOf(ask.place()), url.isEmpty() ? null : url))
        .setRequestedBy(ask.by().name())
        .setPrompt(prompt);
  }

  private static String paragraphs(Stream<String> texts) {
    return texts
        .map(text -> text.replace("\0", "").replace("\r\n", "\n").strip())
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }
}
