package dev.cordon.review.approval;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Round;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Script;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.EvidenceSealed;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Words what a reviewer is asked. The digest covers all that is shown, and an answer repeats it.
 */
final class Questions {
  private Questions() {}

  static ApprovalRequested about(Run run, Command held) {
    CommandRequested request = held.request();
    ActionDecided decision = held.decision().orElseThrow();
    Map<String, String> details = new TreeMap<>();
    details.put("rule", decision.getRule());
    details.put("reason", decision.getReason());
    details.put("cwd", request.getCwd());
    if (!request.getEnvNames().isEmpty()) {
      details.put("variables", String.join(" ", request.getEnvNames()));
    }
    request.getInputs().ifPresent(inputs -> details.put("inputs", inputs.getDigest()));
    return sign(
        ApprovalRequested.newBuilder()
            .setApproval(Approval.idOfAction(run.id(), held.id()))
            .setKind(ApprovalKind.command)
            .setAction(held.id())
            .setSummary(request.getText())
            .setDetails(details)
            .setTimeoutMs(run.terms().getLimits().getApprovalTimeoutMs()));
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
    putLines(details, "findings", assessment.getFindings());
    putLines(details, "evidence_gaps", seal.getGaps());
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
