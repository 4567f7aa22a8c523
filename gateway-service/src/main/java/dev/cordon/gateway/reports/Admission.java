package dev.cordon.gateway.reports;

import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.ModelAnswered;
import dev.cordon.schemas.avro.NodeOutput;
import dev.cordon.schemas.avro.PreviewCheckedOut;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewRemoved;
import dev.cordon.schemas.avro.PreviewStarted;
import dev.cordon.schemas.avro.PreviewStopped;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.ServiceReady;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateSettled;
import dev.cordon.schemas.avro.ToolCalled;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Whether a node may say a thing. */
final class Admission {
  private static final Set<Class<?>> KINDS_OF_A_NODE =
      Set.of(
          WorkspaceReady.class,
          CloneAdopted.class,
          CloneRefused.class,
          SandboxStarting.class,
          SandboxStarted.class,
          CommandRequested.class,
          CommandStarted.class,
          CommandEnded.class,
          ServiceReady.class,
          RemnantsEnded.class,
          ActionRequested.class,
          ActionDropped.class,
          TrafficRecorded.class,
          AgentStarted.class,
          ConversationOpened.class,
          ToolCalled.class,
          ModelAnswered.class,
          AgentEnded.class,
          SandboxRemoved.class,
          PreviewCheckedOut.class,
          PreviewStarted.class,
          PreviewClosed.class,
          PreviewStopped.class,
          PreviewRemoved.class,
          ChangeCaptured.class,
          SnapshotTaken.class,
          WorkspaceRestored.class,
          TemplateChosen.class,
          TemplateSettled.class,
          CaptureAbandoned.class,
          RunFailed.class,
          WorkspaceRemoved.class);

  /** How far a node's time may be from the gateway's, and still go on the record. */
  private static final Duration TOLERANCE = Duration.ofSeconds(5);

  private Admission() {}

  /** Why the event must not be copied, if it must not. */
  static Optional<String> objection(String node, RunEvent event, Optional<Run> run) {
    if (!KINDS_OF_A_NODE.contains(event.getBody().getClass())) {
      return Optional.of(Events.type(event) + " is not a node's kind of event");
    }
    if (!event.getBy().equals(Writer.node(node))) {
      return Optional.of("the event names another writer than node " + node);
    }
    if (!Events.hasItsOwnId(event)) {
      return Optional.of("the event's id does not follow from its cause");
    }
    if (run.filter(Run::isOverreported).isPresent()) {
      return Optional.of("the run is past the limit on its nodes' events");
    }
    return unassigned(node, event.getEpoch(), run).or(() -> Shapes.fault(event, run.orElseThrow()));
  }

  /** Why the output must not be copied, if it must not. */
  static Optional<String> objection(String node, NodeOutput report, Optional<Run> run) {
    Object body = report.getOutput().getBody();
    return unassigned(node, report.getEpoch(), run).or(() -> Shapes.fault(body, run.orElseThrow()));
  }

  /**
   * Whether the record that output belongs to is still open. What comes later is a repeat, or would
   * change what a reviewer reads after it was sealed.
   */
  static boolean isTimely(RunOutput output, Run run) {
    return output.getBody() instanceof TrafficChunk chunk
        ? run.holdsSandbox() && chunk.getSandbox() == run.sandboxes()
        : Shapes.commandOf(output.getBody(), run)
            .filter(command -> command.awaitsStart() || command.hasProcesses())
            .isPresent();
  }

  /** A run's deadlines follow from its events' times, so a node's clock must not set them. */
  static RunEvent onTime(RunEvent event, Instant now) {
    return Duration.between(event.getAt(), now).abs().compareTo(TOLERANCE) <= 0
        ? event
        : RunEvent.newBuilder(event).setAt(now).build();
  }

  private static Optional<String> unassigned(String node, int epoch, Optional<Run> run) {
    return run.filter(own -> own.isOn(node, epoch)).isPresent()
        ? Optional.empty()
        : Optional.of("the run is not assigned to node " + node + " in that epoch");
  }
}
