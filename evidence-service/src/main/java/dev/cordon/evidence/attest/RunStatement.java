package dev.cordon.evidence.attest;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Round;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Script;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.RunState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The in-toto statement about a run: its chain's head and its tree, and what they came from. */
public record RunStatement(
    @JsonProperty("_type") String type,
    List<Subject> subject,
    @JsonProperty("predicateType") String predicateType,
    Facts predicate) {

  /** The predicate type carries the version of the statement and of the bundle around it. */
  private static final String PREDICATE_TYPE = "urn:cordon:run:v1";

  /** Something that the statement is about. */
  public record Subject(String name, Map<String, String> digest) {}

  /** An approval, and who settled it how. */
  public record Answered(
      String id,
      ApprovalKind kind,
      String digest,
      ApprovalOutcome outcome,
      String by,
      Instant at) {}

  /** A check of the last round. */
  public record Check(String command, CommandState state, Optional<Integer> exitCode) {}

  /**
   * What the signature binds.
   *
   * @param files the digest of every other file in the bundle, by name
   * @param missing files that belong in the bundle and could not be read
   */
  public record Facts(
      String run,
      RunState state,
      String submitter,
      String taskDigest,
      Optional<String> repo,
      Optional<String> baseCommit,
      Optional<String> policyDigest,
      Optional<Object> terms,
      Optional<Object> sandbox,
      List<Check> checks,
      List<Answered> approvals,
      Optional<Object> delivery,
      Optional<Object> failure,
      int events,
      List<String> gaps,
      Map<String, String> files,
      List<String> missing) {}

  public static RunStatement of(
      Run run, EvidenceSealed seal, Map<String, String> files, List<String> missing) {
    List<Subject> subjects = new ArrayList<>();
    subjects.add(new Subject("events", Map.of("sha256", Digest.parse(seal.getHead()).hex())));
    run.round()
        .lastRecorded()
        .flatMap(Round::change)
        .ifPresent(
            change -> subjects.add(new Subject("change", Map.of("gitTree", change.getTree()))));
    Facts facts =
        new Facts(
            run.id().value(),
            run.state(),
            run.submitter(),
            run.accepted().getTaskDigest(),
            run.task().getRepo(),
            run.baseCommit(),
            run.admission().map(admission -> admission.getPolicy().getDigest()),
            run.admission().map(admission -> AvroJson.of(admission.getTerms())),
            run.lastSandbox().map(AvroJson::of),
            Script.checksRun(run).stream()
                .map(check -> new Check(check.request().getText(), check.state(), check.exitCode()))
                .toList(),
            run.approvals().all().stream().map(RunStatement::answered).toList(),
            run.round().delivery().map(AvroJson::of),
            run.failure().map(AvroJson::of),
            seal.getEvents(),
            seal.getGaps(),
            files,
            missing);
    return new RunStatement("https://in-toto.io/Statement/v1", subjects, PREDICATE_TYPE, facts);
  }

  private static Answered answered(Approval approval) {
    Approval.Settlement settlement = approval.settlement().orElseThrow();
    return new Answered(
        approval.id(),
        approval.request().getKind(),
        approval.request().getDigest(),
        settlement.outcome(),
        settlement.by(),
        settlement.at());
  }
}
