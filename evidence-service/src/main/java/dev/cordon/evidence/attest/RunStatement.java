package dev.cordon.evidence.attest;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.archive.Lines;
import dev.cordon.evidence.chain.Marks;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The in-toto statement about a run: its chain's head and its tree, and what they came from. */
public record RunStatement(
    @JsonProperty("_type") String type,
    List<Subject> subject,
    @JsonProperty("predicateType") String predicateType,
    Facts predicate) {

  /** The predicate type carries the version of the statement and of the bundle around it. */
  public static final String PREDICATE_TYPE = "urn:cordon:run:v1";

  /** Something that the statement is about. */
  public record Subject(String name, Map<String, String> digest) {}

  /**
   * An approval, and who settled it how.
   *
   * @param digest of all that the reviewer was shown
   * @param tree for a change, the tree that was shown
   * @param by who settled it; when several must approve, the last of them
   * @param rule the policy's rule that approved in place of a person
   */
  public record Answered(
      String id,
      ApprovalKind kind,
      String summary,
      Optional<String> tree,
      String digest,
      ApprovalOutcome outcome,
      String by,
      Instant at,
      List<Approval.Approver> approvers,
      Optional<String> rule,
      Optional<ApprovalScope> scope) {}

  /** A check of the last round. */
  public record Check(String command, CommandState state, Optional<Integer> exitCode) {}

  /** The totals of the last change's test reports. */
  public record Tests(long passed, long failed, long skipped, long flaky, int unreadable) {}

  /**
   * What the signature binds.
   *
   * @param sandboxes the runtime of each, and the means that enforced each limit in it
   * @param eventMarks see {@code Marks}
   * @param files the digest of every other file in the bundle, by name
   * @param missing files that belong in the bundle and could not be read
   */
  public record Facts(
      String run,
      RunState state,
      String submitter,
      Instant createdAt,
      Instant closedAt,
      String taskDigest,
      Optional<Object> source,
      Optional<String> agent,
      Optional<String> repo,
      Optional<String> baseCommit,
      Optional<String> policyDigest,
      Optional<String> engine,
      Optional<Object> terms,
      List<Object> sandboxes,
      List<Check> checks,
      Optional<Tests> tests,
      List<Answered> approvals,
      Optional<Object> delivery,
      Optional<Object> failure,
      Optional<String> cancelledBy,
      int events,
      String eventMarks,
      List<String> gaps,
      Map<String, String> files,
      List<String> missing) {}

  /** Gathers from a run's events what its folded state does not keep. */
  public static final class Writer {
    private final Marks marks = new Marks();
    private final List<Object> sandboxes = new ArrayList<>();
    private Optional<String> cancelledBy = Optional.empty();

    /** Takes the next event, and its original bytes. */
    public void add(RunEvent event, byte[] avro) {
      marks.add(avro);
      if (event.getBody() instanceof SandboxStarted sandbox) {
        sandboxes.add(AvroJson.of(sandbox));
      } else if (event.getBody() instanceof RunCancelled) {
        cancelledBy = Optional.of(event.getBy());
      }
    }

    public RunStatement write(
        Run run,
        EvidenceSealed seal,
        Instant closedAt,
        Map<String, String> files,
        List<String> missing) {
      Optional<ChangeRecorded> change = run.round().lastRecorded().flatMap(Round::change);
      List<Subject> subjects = new ArrayList<>();
      subjects.add(new Subject("events", Map.of("sha256", Digest.parse(seal.getHead()).hex())));
      change.ifPresent(it -> subjects.add(new Subject("change", Map.of("gitTree", it.getTree()))));
      Facts facts =
          new Facts(
              run.id().value(),
              run.state(),
              run.submitter(),
              run.createdAt(),
              closedAt,
              run.accepted().getTaskDigest(),
              run.task().getSource().map(AvroJson::of),
              run.task().getAgent(),
              run.task().getRepo(),
              run.baseCommit(),
              run.admission().map(admission -> admission.getPolicy().getDigest()),
              run.admission().map(RunAdmitted::getEngine),
              run.admission().map(admission -> AvroJson.of(admission.getTerms())),
              sandboxes,
              checksOf(run),
              change.flatMap(ChangeRecorded::getTests).map(RunStatement::totals),
              approvalsOf(run),
              run.round().delivery().map(AvroJson::of),
              run.failure().map(AvroJson::of),
              cancelledBy,
              seal.getEvents(),
              marks.toString(),
              seal.getGaps(),
              files,
              missing);
      return new RunStatement("https://in-toto.io/Statement/v1", subjects, PREDICATE_TYPE, facts);
    }
  }

  /** What an envelope says, whoever signed it. A later version's statement is refused. */
  public static RunStatement in(Envelope envelope) throws BadBundle {
    if (!envelope.payloadType().equals(Envelope.IN_TOTO)) {
      throw new BadBundle(Bundle.ATTESTATION + " holds no in-toto statement");
    }
    String type =
        Lines.parse(envelope.body(), Bundle.ATTESTATION, JsonNode.class)
            .path("predicateType")
            .asString("");
    if (!type.equals(PREDICATE_TYPE)) {
      throw new BadBundle(
          "its statement is of type " + InputError.quote(type) + "; use a newer Cordon");
    }
    return Lines.parse(envelope.body(), Bundle.ATTESTATION, RunStatement.class);
  }

  /** The head of the chain over the run's events. */
  public Digest head() {
    return new Digest(digestOf("sha256").orElseThrow());
  }

  /** The tree of the run's last change. */
  public Optional<String> tree() {
    return digestOf("gitTree");
  }

  public static List<Check> checksOf(Run run) {
    return Script.checksRun(run).stream()
        .map(check -> new Check(check.request().getText(), check.state(), check.exitCode()))
        .toList();
  }

  public static List<Answered> approvalsOf(Run run) {
    return run.approvals().all().stream().map(RunStatement::answered).toList();
  }

  private Optional<String> digestOf(String kind) {
    return subject.stream().flatMap(each -> Stream.ofNullable(each.digest().get(kind))).findFirst();
  }

  private static Tests totals(TestResults tests) {
    return new Tests(
        tests.getPassed(),
        tests.getFailed(),
        tests.getSkipped(),
        tests.getFlaky(),
        tests.getUnreadable());
  }

  private static Answered answered(Approval approval) {
    Approval.Settlement settlement = approval.settlement().orElseThrow();
    ApprovalRequested request = approval.request();
    return new Answered(
        approval.id(),
        request.getKind(),
        Excerpt.of(request.getSummary(), 500),
        Optional.ofNullable(request.getDetails().get("tree")),
        request.getDigest(),
        settlement.outcome(),
        settlement.by(),
        settlement.at(),
        approval.approvers(),
        approval.byRule().map(ApprovedByRule::getRule),
        approval.scope());
  }
}
