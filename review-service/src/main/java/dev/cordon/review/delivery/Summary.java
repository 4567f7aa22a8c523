package dev.cordon.review.delivery;

import static dev.cordon.review.markup.Markup.MARKDOWN;

import dev.cordon.review.forge.Forges;
import dev.cordon.review.forge.Project;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Validation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a pull request says of its run. All text but Cordon's own is set as code. */
final class Summary {
  private static final int LIST_CHARS = 4000;
  private static final int LIST_ITEMS = 20;

  private final Run run;
  private final Forges.Found forge;
  private final String page;
  private final ChangeRecorded change;
  private final ChangeAssessed assessment;
  private final List<Command> checks;

  Summary(Run run, Forges.Found forge, String publicUrl) {
    this.run = run;
    this.forge = forge;
    page = publicUrl + "/runs/" + run.id();
    change = run.round().change().orElseThrow();
    assessment = run.round().assessment().orElseThrow();
    checks = Script.checksRun(run);
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  String text(List<String> warnings) {
    List<String> parts = new ArrayList<>();
    parts.add(
        "%s changed, +%d −%d, at **%s risk**. %s. %s."
            .formatted(
                count(change.getFiles(), "file"),
                change.getAdded(),
                change.getRemoved(),
                assessment.getRisk(),
                approval(),
                MARKDOWN.link("See the run and its evidence", page)));
    run.task().getSource().flatMap(this::origin).ifPresent(parts::add);
    parts.add(
        list(
            "Needs attention",
            Stream.of(
                    warnings,
                    assessment.getFindings().stream().map(Finding::getMessage).toList(),
                    run.round().seal().orElseThrow().getGaps())
                .flatMap(List::stream)
                .map(MARKDOWN::code)));
    parts.add(list("Checks", checkLines()));
    parts.add(list("Observed", observed()));
    run.task().getPrompt().ifPresent(it -> parts.add("### Asked for\n\n" + MARKDOWN.block(it)));
    parts.add(list("Evidence", evidence()));
    parts.removeIf(String::isEmpty);
    return String.join("\n\n", parts);
  }

  /** It fails with a check, a reported test, or a clean room that gave another result. */
  Project.Status status(String commit, String branch) {
    long passed = checks.stream().filter(Command::succeeded).count();
    long failedTests = change.getTests().map(tests -> tests.getFailed()).orElse(0L);
    boolean differed =
        validation().filter(it -> it.getVerdict() == Reproduction.not_reproduced).isPresent();
    String words =
        (checks.isEmpty()
                ? "No checks ran"
                : passed + " of " + count(checks.size(), "check") + " passed")
            + (failedTests > 0 ? "; " + count(failedTests, "test") + " failed" : "")
            + (differed ? "; not reproduced in a clean room" : "")
            + "; "
            + assessment.getRisk()
            + " risk";
    return new Project.Status(
        commit, branch, passed == checks.size() && failedTests == 0 && !differed, words, page);
  }

  private String approval() {
    Approval approval = run.review().orElseThrow();
    return approval
        .byRule()
        .map(rule -> "**No person has reviewed it:** it left by " + MARKDOWN.code(rule.getRule()))
        .orElseGet(
            () ->
                approval.approvers().stream()
                    .map(approver -> MARKDOWN.code(approver.name()))
                    .collect(Collectors.joining(", ", "Approved in Cordon by ", "")));
  }

  /** The only issue that a merge closes is the task's own, in this very project. */
  private Optional<String> origin(TaskSource source) {
    String project = forge.forge().url() + "/" + forge.project().path();
    String by = run.task().getRequestedBy().map(it -> " by " + MARKDOWN.code(it)).orElse("");
    return source
        .getUrl()
        .map(
            url ->
                "Asked for%s in %s.".formatted(by, MARKDOWN.link("the tracker", url))
                    + (url.startsWith(project)
                            && url.substring(project.length())
                                .matches("(?:/-)?/(?:issues|work_items)/\\d{1,12}")
                        ? " Closes #" + url.substring(url.lastIndexOf('/') + 1)
                        : ""));
  }

  private Stream<String> checkLines() {
    return Stream.of(
            checks.isEmpty() ? Stream.of("No checks ran.") : checks.stream().map(Summary::check),
            change.getTests().stream()
                .map(
                    tests ->
                        "Tests: %d passed, %d failed, %d skipped"
                            .formatted(tests.getPassed(), tests.getFailed(), tests.getSkipped())),
            validation().stream().map(it -> "Clean room: " + MARKDOWN.code(it.getReason())))
        .flatMap(lines -> lines);
  }

  private static String check(Command check) {
    return (check.succeeded() ? "Passed: " : "**Failed** (" + check.result() + "): ")
        + MARKDOWN.code(check.request().getText());
  }

  private Optional<ValidationEnded> validation() {
    return run.round().validation().flatMap(Validation::end);
  }

  private Stream<String> observed() {
    return Stream.of(
        count(run.commands().all().size(), "command")
            + " in "
            + count(run.round().number(), "round"),
        "Hosts reached: " + named(TrafficRecorded::getReached),
        "Secrets used: " + named(TrafficRecorded::getSecrets));
  }

  private String named(Function<TrafficRecorded, List<String>> names) {
    List<String> all = run.namedInTraffic(names);
    return all.isEmpty() ? "none" : MARKDOWN.code(String.join(", ", all));
  }

  private Stream<String> evidence() {
    return Stream.of(
        "Run: " + MARKDOWN.code(run.id().value()),
        "Base: " + MARKDOWN.code(run.baseCommit().orElse("none")),
        "Tree: " + MARKDOWN.code(change.getTree()),
        "Policy: " + MARKDOWN.code(run.admission().orElseThrow().getPolicy().getDigest()),
        "Chain at review: " + MARKDOWN.code(run.round().seal().orElseThrow().getHead()));
  }

  /** Whole items, and few enough that the text stays under what GitHub takes. */
  private static String list(String heading, Stream<String> items) {
    List<String> all = items.toList();
    StringBuilder text = new StringBuilder("### " + heading + "\n");
    int shown = 0;
    while (shown < Math.min(all.size(), LIST_ITEMS) && text.length() < LIST_CHARS) {
      text.append("\n- ").append(all.get(shown++));
    }
    if (shown < all.size()) {
      text.append("\n- and ").append(all.size() - shown).append(" more");
    }
    return all.isEmpty() ? "" : text.toString();
  }
}
