package dev.cordon.gateway.http;

import dev.cordon.gateway.schedule.Placement;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import dev.cordon.schemas.run.Script;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run as the API gives it. */
record RunView(
    String id,
    RunState state,
    int round,
    int seq,
    String submitter,
    Instant createdAt,
    Instant updatedAt,
    Optional<Object> source,
    Optional<String> repo,
    Optional<String> ref,
    Optional<String> prompt,
    Optional<String> agent,
    Optional<ConversationView> conversation,
    Optional<Object> claim,
    List<String> commands,
    boolean uncommitted,
    DeliveryKind deliver,
    Optional<Pinned> policy,
    Optional<Placement.Wait> queue,
    Optional<String> node,
    Optional<String> baseCommit,
    String branch,
    Optional<String> cloneFolder,
    Optional<Object> sandbox,
    boolean ready,
    List<String> approvals,
    List<Check> checks,
    Optional<String> tree,
    Optional<Change> change,
    Optional<Object> tests,
    List<FileView> artifacts,
    Optional<String> feedback,
    boolean approved,
    Optional<Object> delivery,
    Optional<Object> failure,
    List<String> warnings,
    Optional<Forked> parent,
    Optional<String> validates,
    int snapshots,
    Optional<String> owner,
    Optional<Instant> expiresAt,
    boolean cleaned) {

  record Forked(String run, int snapshot) {}

  record Pinned(Optional<String> name, String digest) {}

  record Check(
      String id, String command, CommandState state, Optional<Integer> exitCode, boolean passed) {}

  record Change(
      int files,
      long added,
      long removed,
      List<Object> paths,
      Optional<Risk> risk,
      List<String> findings,
      List<String> blocks) {}

  static RunView of(Run run) {
    return of(run, Map.of());
  }

  static RunView of(Run run, Map<RunId, Placement.Wait> waiting) {
    Task task = run.task();
    Round round = run.round();
    return new RunView(
        run.id().value(),
        run.state(),
        round.number(),
        run.events(),
        run.submitter(),
        run.createdAt(),
        run.updatedAt(),
        task.getSource().map(AvroJson::of),
        task.getRepo(),
        task.getRef(),
        task.getPrompt(),
        task.getAgent(),
        ConversationView.of(run),
        run.agent().claim(round.number()).map(AvroJson::of),
        task.getCommands().stream().map(text -> Excerpt.of(text, 200)).toList(),
        task.getUncommitted(),
        task.getDeliver(),
        run.admission().map(it -> new Pinned(it.getPolicyName(), it.getPolicy().getDigest())),
        Optional.ofNullable(waiting.get(run.id())).filter(unused -> run.awaitsNode()),
        run.node(),
        run.baseCommit(),
        run.id().branch(),
        run.cloneFolder().map(SandboxPath::value),
        run.lastSandbox().map(AvroJson::of),
        run.isExternal() && run.state() == RunState.running && !round.finishRequested(),
        run.approvals().open().stream().map(Approval::id).toList(),
        Script.checksRun(run).stream().map(RunView::check).toList(),
        round.change().map(ChangeRecorded::getTree),
        round.change().map(change -> change(change, round.assessment())),
        round.change().flatMap(ChangeRecorded::getTests).map(AvroJson::of),
        round.capture().map(ChangeCaptured::getArtifacts).orElse(List.of()).stream()
            .map(artifact -> FileView.of(artifact.getPath(), artifact.getContent()))
            .toList(),
        round.comment().or(round::feedback),
        run.review().flatMap(Approval::outcome).equals(Optional.of(ApprovalOutcome.approved)),
        round.delivery().map(AvroJson::of),
        run.failure().map(AvroJson::of),
        run.warnings(),
        run.accepted().getParent().map(it -> new Forked(it.getRun(), it.getSnapshot())),
        run.accepted().getValidates().map(Validated::getRun),
        run.keeping().snapshots().size(),
        run.keeping().expiry().map(unused -> run.submitter()),
        run.keeping().expiry(),
        run.isClosed());
  }

  private static Check check(Command command) {
    return new Check(
        command.id(),
        command.request().getText(),
        command.state(),
        command.exitCode(),
        command.succeeded());
  }

  private static Change change(ChangeRecorded change, Optional<ChangeAssessed> assessment) {
    return new Change(
        change.getFiles(),
        change.getAdded(),
        change.getRemoved(),
        change.getPaths().stream().<Object>map(AvroJson::of).toList(),
        assessment.map(ChangeAssessed::getRisk),
        assessment.map(ChangeAssessed::getFindings).orElse(List.of()).stream()
            .map(Finding::getMessage)
            .toList(),
        assessment.map(ChangeAssessed::getBlocks).orElse(List.of()));
  }
}
