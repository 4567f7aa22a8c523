package dev.cordon.schemas.run;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalEndorsed;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ApprovalShared;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.BrowserDriven;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CloneAdmitted;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandSignalled;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.FileMoved;
import dev.cordon.schemas.avro.FileRemoved;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.FolderMade;
import dev.cordon.schemas.avro.LeaseEnded;
import dev.cordon.schemas.avro.LeaseSet;
import dev.cordon.schemas.avro.ModelAnswered;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.PreviewCheckedOut;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.PreviewRemoved;
import dev.cordon.schemas.avro.PreviewStarted;
import dev.cordon.schemas.avro.PreviewStopped;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.RewindRequested;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEntered;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunExpired;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.avro.ServiceReady;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateSettled;
import dev.cordon.schemas.avro.ToolCalled;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.avro.ValidationRequested;
import dev.cordon.schemas.avro.VariablesSet;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.avro.WorkspaceRestored;
import java.util.Map;
import java.util.Optional;

/**
 * The only way in which a run's state changes. Anyone may have written anything to the log, so an
 * event counts only if it is new, current, and a legal step from the state before it.
 */
public final class Fold {
  /** Changes a fresh copy of the run, or throws {@link Refusal}. */
  @FunctionalInterface
  private interface Transition<B> {
    void apply(Run run, B body, RunEvent event);
  }

  private static final Map<Class<?>, Transition<Object>> TRANSITIONS =
      Map.ofEntries(
          on(RunAdmitted.class, LifeCycle::admitted),
          on(RunAssigned.class, LifeCycle::assigned),
          on(NodeLost.class, NodeLoss::lost),
          on(WorkspaceReady.class, LifeCycle::workspaceReady),
          on(SandboxStarting.class, LifeCycle::sandboxStarting),
          on(SandboxStarted.class, LifeCycle::sandboxStarted),
          on(FileWritten.class, LifeCycle::fileWritten),
          on(FolderMade.class, LifeCycle::fileWritten),
          on(FileMoved.class, LifeCycle::fileWritten),
          on(FileRemoved.class, LifeCycle::fileWritten),
          on(CloneProposed.class, CloneSteps::proposed),
          on(CloneAdmitted.class, CloneSteps::admitted),
          on(CloneAdopted.class, CloneSteps::adopted),
          on(CloneRefused.class, CloneSteps::refused),
          on(LeaseSet.class, LeaseSteps::set),
          on(LeaseEnded.class, LeaseSteps::ended),
          on(VariablesSet.class, LeaseSteps::variablesSet),
          on(BrowserDriven.class, BrowserSteps::driven),
          on(ScreenshotTaken.class, BrowserSteps::screenshotTaken),
          on(FinishRequested.class, LifeCycle::finishRequested),
          on(SandboxRemoved.class, LifeCycle::sandboxRemoved),
          on(RunFailed.class, LifeCycle::failed),
          on(RunCancelled.class, LifeCycle::cancelled),
          on(WorkspaceRemoved.class, LifeCycle::workspaceRemoved),
          on(RunClosed.class, LifeCycle::closed),
          on(CommandRequested.class, CommandSteps::requested),
          on(ActionRequested.class, ActionSteps::requested),
          on(ActionDecided.class, ActionSteps::decided),
          on(ActionDropped.class, ActionSteps::dropped),
          on(ApprovalShared.class, ApprovalSteps::shared),
          on(ServiceReady.class, CommandSteps::serviceReady),
          on(CommandSignalled.class, CommandSteps::signalled),
          on(RemnantsEnded.class, CommandSteps::remnantsEnded),
          on(CommandStarted.class, CommandSteps::started),
          on(CommandEnded.class, CommandSteps::ended),
          on(ApprovalRequested.class, ApprovalSteps::requested),
          on(ApprovalDecided.class, ApprovalSteps::decided),
          on(ApprovalEndorsed.class, ApprovalSteps::endorsed),
          on(ApprovedByRule.class, ApprovalSteps::approvedByRule),
          on(ValidationRequested.class, ValidationSteps::requested),
          on(ValidationEnded.class, ValidationSteps::ended),
          on(PauseRequested.class, KeepingSteps::pauseRequested),
          on(RunResumed.class, KeepingSteps::resumed),
          on(RunEntered.class, KeepingSteps::entered),
          on(RunExpired.class, KeepingSteps::expired),
          on(SnapshotTaken.class, SnapshotSteps::taken),
          on(RewindRequested.class, SnapshotSteps::rewindRequested),
          on(WorkspaceRestored.class, SnapshotSteps::restored),
          on(TemplateChosen.class, SnapshotSteps::templateChosen),
          on(TemplateSettled.class, SnapshotSteps::templateSettled),
          on(TrafficRecorded.class, TrafficSteps::recorded),
          on(AgentStarted.class, AgentSteps::started),
          on(ConversationOpened.class, AgentSteps::conversationOpened),
          on(ToolCalled.class, AgentSteps::toolCalled),
          on(ModelAnswered.class, AgentSteps::modelAnswered),
          on(AgentEnded.class, AgentSteps::ended),
          on(AgentContinued.class, AgentSteps::continued),
          on(PreviewOpened.class, PreviewSteps::opened),
          on(PreviewCheckedOut.class, PreviewSteps::checkedOut),
          on(PreviewStarted.class, PreviewSteps::started),
          on(PreviewClosed.class, PreviewSteps::closed),
          on(PreviewStopped.class, PreviewSteps::stopped),
          on(PreviewRemoved.class, PreviewSteps::removed),
          on(ChangeCaptured.class, ChangeSteps::captured),
          on(CaptureAbandoned.class, ChangeSteps::abandoned),
          on(ChangeRecorded.class, ChangeSteps::recorded),
          on(ChangeAssessed.class, ChangeSteps::assessed),
          on(EvidenceSealed.class, ChangeSteps::sealed),
          on(DeliveryStarted.class, ChangeSteps::deliveryStarted),
          on(ChangeDelivered.class, ChangeSteps::delivered));

  private Fold() {}

  /** Applies an event to the run that it names, which is absent before its first event. */
  public static Outcome apply(Optional<Run> before, RunEvent event) {
    try {
      Run run = before.map(known -> advance(known, event)).orElseGet(() -> begin(event));
      run.eventIds = run.eventIds.plus(event.getId());
      return new Outcome.Accepted(run);
    } catch (Refusal refusal) {
      return new Outcome.Refused(String.valueOf(refusal.getMessage()));
    } catch (RuntimeException e) {
      if (!Writer.isNode(event.getBy())) {
        throw e;
      }
      // Every reader would stop here for good, and no node may have that power.
      return new Outcome.Refused("it cannot be folded: " + e);
    }
  }

  /** The state after one run's events, in the log's order. Refused events are passed over. */
  public static Optional<Run> replay(Iterable<RunEvent> events) {
    Optional<Run> run = Optional.empty();
    for (RunEvent event : events) {
      if (apply(run, event) instanceof Outcome.Accepted accepted) {
        run = Optional.of(accepted.run());
      }
    }
    return run;
  }

  private static Run begin(RunEvent event) {
    Refusal.unless(event.getBody() instanceof TaskAccepted, "there is no such run");
    Refusal.unless(RunId.isValid(event.getRun()), "the run's id is not valid");
    return new Run(event);
  }

  private static Run advance(Run before, RunEvent event) {
    Transition<Object> transition = TRANSITIONS.get(event.getBody().getClass());
    if (transition == null) {
      throw new Refusal("the run exists already");
    }
    Refusal.unless(!before.isClosed(), "the run is closed, having ended as " + before.end);
    Refusal.unless(!before.eventIds.contains(event.getId()), "it has happened already");
    // Without this, a writer could use up the id of an event that is another's to write.
    Refusal.unless(event.getId().startsWith(Events.type(event) + "/"), "its id is of another kind");
    if (Writer.isNode(event.getBy())) {
      Refusal.unless(
          before.isOn(Writer.nodeName(event.getBy()), event.getEpoch()),
          "the run is not assigned to that node in that epoch");
      Refusal.unless(Events.hasItsOwnId(event), "its id does not follow from its cause");
    }
    Run run = before.copy();
    if (Writer.isNode(event.getBy())) {
      run.reported += AvroBytes.encode(event).length;
    }
    run.worked = before.workedAt(event.getAt());
    if (event.getAt().isAfter(run.updatedAt)) {
      run.updatedAt = event.getAt();
    }
    transition.apply(run, event.getBody(), event);
    KeepingSteps.follow(run, event);
    AgentSteps.follow(run, event);
    ChangeSteps.noteAuthor(run, event);
    NodeLoss.follow(run, event);
    return run;
  }

  /** For events that belong to one round: a late one must not count in the next. */
  static void requireThisRound(Run run, RunEvent event) {
    Refusal.unless(event.getRound() == run.round.number(), "it belongs to another round");
  }

  static void requireLive(Run run) {
    Refusal.unless(run.isLive(), "the run has ended as " + run.end);
  }

  static void requireNotEnded(Run run) {
    Refusal.unless(run.end == null, "the run has ended as " + run.end);
  }

  private static <B> Map.Entry<Class<?>, Transition<Object>> on(
      Class<B> kind, Transition<B> transition) {
    return Map.entry(kind, (run, body, event) -> transition.apply(run, kind.cast(body), event));
  }
}
