package dev.cordon.gateway.reports;

import dev.cordon.platform.run.Events;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Writer;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.AgentEnded;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.ModelAnswered;
import dev.cordon.schemas.avro.PreviewCheckedOut;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewRemoved;
import dev.cordon.schemas.avro.PreviewStarted;
import dev.cordon.schemas.avro.PreviewStopped;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.ServiceReady;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateSettled;
import dev.cordon.schemas.avro.ToolCalled;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.avro.WorkspaceRestored;
import java.util.Optional;
import java.util.Set;

/** Whether a node may say a thing. */
final class Admission {
  private static final Set<Class<?>> KINDS_OF_A_NODE =
      Set.of(
          WorkspaceReady.class,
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

  private Admission() {}

  /** Why the event must not be copied, if it must not. */
  static Optional<String> objection(String node, RunEvent event, Optional<Run> run) {
    if (!KINDS_OF_A_NODE.contains(event.getBody().getClass())) {
      return Optional.of(Events.type(event) + " is not a node's kind of event");
    }
    if (!event.getBy().equals(Writer.node(node))) {
      return Optional.of("the event names another writer than node " + node);
    }
    if (run.filter(own -> own.isOn(node) && own.epoch() == event.getEpoch()).isEmpty()) {
      return Optional.of("the run is not assigned to node " + node + " in that epoch");
    }
    return Optional.empty();
  }
}
