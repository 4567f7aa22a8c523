package dev.cordon.schemas.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.LimitTerms;
import dev.cordon.schemas.avro.ReviewTerms;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunTerms;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/**
 * A run's history, told event by event. Every event must be accepted unless a test says otherwise.
 */
public final class Story {
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  public static final String NODE = Writer.node("n1");
  public static final String TREE = "1".repeat(40);
  public static final BlobRef BLOB =
      new BlobRef("sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", 0L);
  public static final Duration APPROVAL_TIMEOUT = Duration.ofHours(1);
  public static final Duration RUN_TIMEOUT = Duration.ofHours(2);

  private final List<RunEvent> events = new ArrayList<>();
  private Run run;
  private Instant now;

  public Story(Task.Builder task) {
    this("r", TaskAccepted.newBuilder().setTask(task.build()).setTaskDigest("digest").build());
  }

  public Story(String id, TaskAccepted task) {
    this(id, task, "admin", START);
  }

  public Story(String id, TaskAccepted task, String submitter, Instant at) {
    now = at;
    RunEvent first = Events.first(new RunId(id), task, submitter, now);
    events.add(first);
    run = Fold.replay(events).orElseThrow();
  }

  /** An external agent's run whose sandbox takes commands. */
  public static Story external() {
    return new Story(Task.newBuilder().setAgent("external")).admitted().prepared();
  }

  public Run run() {
    return run;
  }

  public Instant now() {
    return now;
  }

  public List<RunEvent> events() {
    return events;
  }

  public Story after(Duration time) {
    now = now.plus(time);
    return this;
  }

  public RunEvent event(SpecificRecord body, String by) {
    return Events.next(run, body, by, now);
  }

  public Story then(SpecificRecord body, String by) {
    return then(event(body, by));
  }

  public Story then(RunEvent event) {
    Outcome outcome = Fold.apply(Optional.of(run), event);
    assertThat(outcome).isInstanceOf(Outcome.Accepted.class);
    run = ((Outcome.Accepted) outcome).run();
    events.add(event);
    return this;
  }

  /** Why the fold refuses an event. */
  public String refusal(RunEvent event) {
    Outcome outcome = Fold.apply(Optional.of(run), event);
    assertThat(outcome).isInstanceOf(Outcome.Refused.class);
    return ((Outcome.Refused) outcome).reason();
  }

  public String refusal(SpecificRecord body, String by) {
    return refusal(event(body, by));
  }

  public Story admitted() {
    return admitted(
        WorkspaceTerms.newBuilder(), SandboxTerms.newBuilder().setPreviewPorts(List.of(3000)));
  }

  public Story admitted(WorkspaceTerms.Builder workspace, SandboxTerms.Builder sandbox) {
    return admitted(workspace, sandbox, ReviewTerms.newBuilder());
  }

  public Story admitted(ReviewTerms.Builder review) {
    return admitted(WorkspaceTerms.newBuilder(), SandboxTerms.newBuilder(), review);
  }

  private Story admitted(
      WorkspaceTerms.Builder workspace, SandboxTerms.Builder sandbox, ReviewTerms.Builder review) {
    RunTerms terms =
        RunTerms.newBuilder()
            .setWorkspace(workspace.build())
            .setSandbox(sandbox.build())
            .setLimits(
                LimitTerms.newBuilder()
                    .setCommandTimeoutMs(600_000)
                    .setRunTimeoutMs(RUN_TIMEOUT.toMillis())
                    .setApprovalTimeoutMs(APPROVAL_TIMEOUT.toMillis())
                    .setOutputBytes(1024)
                    .build())
            .setReview(review.setTimeoutMs(APPROVAL_TIMEOUT.toMillis()).build())
            .build();
    return then(
        RunAdmitted.newBuilder().setPolicy(BLOB).setEngine("1").setTerms(terms).build(), "policy");
  }

  /** Assigned, checked out, and with a sandbox. */
  public Story prepared() {
    return then(new RunAssigned("n1"), "gateway")
        .then(WorkspaceReady.newBuilder().setBranch("agent/r").build(), NODE)
        .sandboxed();
  }

  public Story sandboxed() {
    int number = run.sandboxes() + 1;
    return then(new SandboxStarting(number), NODE)
        .then(
            SandboxStarted.newBuilder().setSandbox(number).setRuntime("bubblewrap").build(), NODE);
  }

  public Story unsandboxed() {
    return then(new SandboxRemoved(run.sandboxes(), "gone"), NODE);
  }

  public static CommandRequested request(String id, CommandKind kind, String text) {
    return CommandRequested.newBuilder()
        .setCommand(id)
        .setKind(kind)
        .setText(text)
        .setCwd("/workspace/project")
        .setTimeoutMs(1000)
        .build();
  }

  public Story requested(String id) {
    return then(request(id, CommandKind.command, "text of " + id), "admin");
  }

  public Story decided(String id, Decision decision) {
    return then(new ActionDecided(id, decision, "rule", "reason", null, List.of()), "policy");
  }

  public Story started(String id) {
    return then(new CommandStarted(id, run.sandboxes(), 2), NODE);
  }

  public static CommandEnded exit(String id, int code) {
    return CommandEnded.newBuilder()
        .setCommand(id)
        .setState(CommandState.exited)
        .setExitCode(code)
        .build();
  }

  /** The task's next step is requested, allowed and run. */
  public Story stepExits(int code) {
    Script.Step step = (Script.Step) Script.next(run);
    return then(request(step.id(), step.kind(), step.text()), "gateway")
        .decided(step.id(), Decision.allow)
        .started(step.id())
        .then(exit(step.id(), code), NODE);
  }

  /** A command waits for an approval whose digest is "d". */
  public Story held(String id) {
    return requested(id)
        .decided(id, Decision.ask)
        .then(question("r." + id, ApprovalKind.command).setAction(id).build(), "review");
  }

  /** An external agent finishes, and its change is captured and recorded. */
  public Story recorded(int files) {
    return then(new FinishRequested(), "admin")
        .recorded(ChangeCaptured.newBuilder(), ChangeRecorded.newBuilder().setFiles(files));
  }

  /** The round's work is over, and this is its change. */
  public Story recorded(ChangeCaptured.Builder capture, ChangeRecorded.Builder change) {
    return unsandboxed()
        .then(capture.setTree(TREE).setPack(BLOB).build(), NODE)
        .then(
            change.setTree(TREE).setPatch(BLOB).setAdded(1).setRemoved(0).setAllPaths(BLOB).build(),
            "evidence");
  }

  public Story sealed(String refusal) {
    recorded(1)
        .then(
            ChangeAssessed.newBuilder()
                .setRisk(Risk.low)
                .setApprovalsNeeded(1)
                .setRefusal(refusal)
                .build(),
            "policy");
    return then(new EvidenceSealed("head", run.events(), List.of()), "evidence");
  }

  /** The change waits for an approval whose digest is "d". */
  public Story inReview() {
    sealed(null);
    return then(question(Approval.idOfChange(run), ApprovalKind.change).build(), "review");
  }

  public static ApprovalDecided verdict(String approval, ApprovalOutcome outcome) {
    return ApprovalDecided.newBuilder()
        .setApproval(approval)
        .setOutcome(outcome)
        .setDigest("d")
        .build();
  }

  public CommandState stateOf(String command) {
    return run.commands().find(command).orElseThrow().state();
  }

  private static ApprovalRequested.Builder question(String id, ApprovalKind kind) {
    return ApprovalRequested.newBuilder()
        .setApproval(id)
        .setKind(kind)
        .setSummary("summary")
        .setDigest("d")
        .setTimeoutMs(APPROVAL_TIMEOUT.toMillis());
  }
}
