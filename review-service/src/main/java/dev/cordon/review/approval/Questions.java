package dev.cordon.review.approval;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.output.ActionWords;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalNeed;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.avro.SelfApproval;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Validation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Words what a reviewer is asked. The digest covers all that is shown, and an answer repeats it.
 */
final class Questions {
  private Questions() {}

  static ApprovalRequested about(Run run, Action held) {
    ActionDecided decision = held.decision().orElseThrow();
    Map<String, String> details = new TreeMap<>();
    details.put("rule", decision.getRule());
    details.put("reason", decision.getReason());
    ApprovalRequested.Builder question =
        ApprovalRequested.newBuilder()
            .setApproval(Approval.idOfAction(run.id(), held.id()))
            .setKind(ApprovalKind.command)
            .setAction(held.id())
            .setScopes(scopesOf(held))
            .setBarred(
                run.terms().getReview().getSelfApproval() == SelfApproval.none
                    ? barred(run)
                    : List.of())
            .setDetails(details)
            .setTimeoutMs(run.terms().getLimits().getApprovalTimeoutMs());
    putLines(details, "secrets", decision.getSecrets());
    if (held.subject() instanceof CommandRequested request) {
      return sign(question.setSummary(describe(request, details)));
    }
    held.command()
        .flatMap(run.commands()::find)
        .ifPresent(
            command -> details.put("started_by", Excerpt.of(command.request().getText(), 2000)));
    if (held.subject() instanceof McpCall call) {
      details.put("arguments", call.getArguments());
      return sign(question.setKind(ApprovalKind.tool).setSummary(ActionWords.of(call)));
    }
    if (held.subject() instanceof NetworkAccess access) {
      decision.getGrant().ifPresent(grant -> details.put("purpose", grant.getPurpose()));
      return sign(question.setKind(ApprovalKind.network).setSummary(describe(access)));
    }
    return sign(question.setSummary(describe((Program) held.subject(), details)));
  }

  /** Whether a reviewer would be shown the same for both. */
  static boolean areAlike(ApprovalRequested one, ApprovalRequested other) {
    return one.getKind() == other.getKind()
        && one.getSummary().equals(other.getSummary())
        && one.getDetails().equals(other.getDetails());
  }

  /**
   * Whether an approval for the run answers a later question. Another command may have set it off.
   */
  static boolean covers(Approval earlier, ApprovalRequested question) {
    return earlier.stands()
        && areAlike(withoutStarter(earlier.request()), withoutStarter(question));
  }

  private static ApprovalRequested withoutStarter(ApprovalRequested question) {
    Map<String, String> details = new TreeMap<>(question.getDetails());
    details.remove("started_by");
    return ApprovalRequested.newBuilder(question).setDetails(details).build();
  }

  /** Those who may not approve, where the policy keeps people from approving their own work. */
  private static List<String> barred(Run run) {
    Stream<String> asker =
        run
            .task()
            .getRequestedBy()
            .map(it -> it.toLowerCase(Locale.ROOT))
            .filter(Caller::isName)
            .stream();
    return Stream.concat(run.authors().stream(), asker).distinct().toList();
  }

  /** A package's approval waives a limit, which the proxy looks at several times in one install. */
  private static List<ApprovalScope> scopesOf(Action held) {
    if (held.subject() instanceof NetworkAccess access) {
      return access.getDownload().isPresent()
          ? List.of(ApprovalScope.run)
          : List.of(ApprovalScope.run, ApprovalScope.once);
    }
    return List.of(ApprovalScope.once, ApprovalScope.run);
  }

  private static String describe(CommandRequested request, Map<String, String> details) {
    details.put("cwd", request.getCwd());
    if (!request.getEnvNames().isEmpty()) {
      details.put("variables", String.join(" ", request.getEnvNames()));
    }
    request.getInputs().ifPresent(inputs -> details.put("inputs", inputs.getDigest()));
    if (request.getStreamsInput()) {
      details.put("input", "it takes more input while it runs, which is not shown");
    }
    if (request.getBackground()) {
      details.put("background", "the run does not wait for it to end");
    }
    return request.getText();
  }

  private static String describe(NetworkAccess access) {
    String place = new Target(access.getHost(), access.getPort()).toString();
    return access
        .getDownload()
        .map(
            file ->
                "install %s package %s %s"
                    .formatted(file.getManager(), file.getName(), file.getVersion()))
        .or(
            () ->
                access
                    .getMethod()
                    .map(method -> method + " " + place + access.getPath().orElse("")))
        .orElse("connect to " + place);
  }

  /** The name that a program is given may be any, so it is shown by the path that it is run by. */
  private static String describe(Program program, Map<String, String> details) {
    details.put("cwd", program.getCwd());
    details.put("program", program.getFile());
    return ShellWords.join(
        Stream.concat(Stream.of(program.getPath()), program.getArguments().stream().skip(1))
            .toList());
  }

  static ApprovalRequested aboutChange(Run run) {
    Round round = run.round();
    ChangeRecorded change = round.change().orElseThrow();
    ChangeAssessed assessment = round.assessment().orElseThrow();
    EvidenceSealed seal = round.seal().orElseThrow();
    Map<String, String> details = new TreeMap<>();
    run.task().getRepo().ifPresent(repo -> details.put("repo", repo));
    run.baseCommit().ifPresent(base -> details.put("base_commit", base));
    details.put("tree", change.getTree());
    details.put("patch", change.getPatch().getDigest());
    details.put("evidence", seal.getHead());
    details.put("deliver", run.task().getDeliver().name());
    details.put("risk", assessment.getRisk().name());
    putLines(
        details, "findings", assessment.getFindings().stream().map(Finding::getMessage).toList());
    putLines(details, "hosts_reached", named(run, TrafficRecorded::getReached));
    putLines(details, "hosts_refused", named(run, TrafficRecorded::getRefused));
    putLines(details, "secrets_used", named(run, TrafficRecorded::getSecrets));
    putLines(details, "install_scripts_ran", named(run, TrafficRecorded::getScripts));
    putLines(details, "lockfiles_changed", named(run, TrafficRecorded::getLockfiles));
    putLines(details, "evidence_gaps", seal.getGaps());
    putLines(details, "blocked_by", assessment.getBlocks());
    if (assessment.getNeeds().stream()
        .anyMatch(need -> need.getApprovals() > 1 || need.getGroup().isPresent())) {
      putLines(details, "needs", assessment.getNeeds().stream().map(Questions::describe).toList());
    }
    round
        .validation()
        .flatMap(Validation::end)
        .ifPresent(end -> details.put("clean_room", end.getReason()));
    putLines(
        details,
        "checks",
        Script.checksRun(run).stream()
            .map(check -> Excerpt.of(check.request().getText(), 200) + ": " + check.result())
            .toList());
    return sign(
        ApprovalRequested.newBuilder()
            .setApproval(Approval.idOfChange(run))
            .setKind(ApprovalKind.change)
            .setNeeds(assessment.getNeeds())
            .setBlocks(assessment.getBlocks())
            .setBarred(
                run.terms().getReview().getSelfApproval() == SelfApproval.all
                    ? List.of()
                    : barred(run))
            .setSummary(
                "%d %s changed, +%d -%d"
                    .formatted(
                        change.getFiles(),
                        change.getFiles() == 1 ? "file" : "files",
                        change.getAdded(),
                        change.getRemoved()))
            .setDetails(details)
            .setTimeoutMs(run.terms().getReview().getTimeoutMs()));
  }

  private static String describe(ApprovalNeed need) {
    return "%d %s%s, for %s"
        .formatted(
            need.getApprovals(),
            need.getApprovals() == 1 ? "approval" : "approvals",
            need.getGroup().map(" from "::concat).orElse(""),
            need.getReason());
  }

  private static List<String> named(Run run, Function<TrafficRecorded, List<String>> names) {
    return run.namedInTraffic(names).stream().sorted().toList();
  }

  private static void putLines(Map<String, String> details, String name, List<String> lines) {
    if (!lines.isEmpty()) {
      details.put(name, Excerpt.of(String.join("\n", lines), 16_000));
    }
  }

  private static ApprovalRequested sign(ApprovalRequested.Builder question) {
    List<Object> shown =
        List.of(
            question.getApproval(),
            question.getKind(),
            question.getSummary(),
            question.getDetails());
    return question.setDigest(Digest.of(Json.bytes(shown)).toString()).build();
  }
}
