package dev.cordon.evidence.compare;

import dev.cordon.evidence.compare.Cause.Pointer;
import dev.cordon.platform.log.PastRun;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ActionDropped;
import dev.cordon.schemas.avro.ActionRequested;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Events;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;

/** Where things are among a run's events. */
final class Landmarks {
  private final String run;
  private final Map<String, Pointer> lastOfType = new HashMap<>();
  private final Map<String, List<Pointer>> byAction = new HashMap<>();
  private final Map<String, Pointer> verdicts = new HashMap<>();
  private final TreeSet<Integer> writes = new TreeSet<>();
  private Pointer last;

  private Landmarks(String run) {
    this.run = run;
    last = new Pointer(run, 0, "");
  }

  static Landmarks of(PastRun past) throws IOException {
    Landmarks landmarks = new Landmarks(past.run().id().value());
    past.forEachEvent(landmarks::add);
    return landmarks;
  }

  /** The last event of a kind, if there is one. */
  List<Pointer> last(Class<? extends SpecificRecord> kind) {
    return Stream.ofNullable(lastOfType.get(kind.getSimpleName())).toList();
  }

  /** The last event that tells of a command or an action. */
  Pointer endOf(String id) {
    List<Pointer> all = byAction.getOrDefault(id, List.of(last));
    return all.get(all.size() - 1);
  }

  /** An action's request and decision, and the verdict on it. */
  List<Pointer> refusalOf(Action action) {
    return Stream.concat(
            byAction.getOrDefault(action.id(), List.of()).stream(),
            action.approval().map(verdicts::get).stream())
        .toList();
  }

  /** Whether anything but a command may have changed the files between two events. */
  boolean writtenBetween(int after, int before) {
    return after < before && !writes.subSet(after, before).isEmpty();
  }

  private void add(RunEvent event) {
    last = new Pointer(run, last.seq() + 1, Events.type(event));
    lastOfType.put(last.type(), last);
    Object body = event.getBody();
    if (body instanceof CommandRequested requested) {
      about(requested.getCommand());
    } else if (body instanceof ActionRequested requested) {
      about(requested.getAction());
    } else if (body instanceof ActionDecided decided) {
      about(decided.getAction());
    } else if (body instanceof ActionDropped dropped) {
      about(dropped.getAction());
    } else if (body instanceof CommandEnded ended) {
      about(ended.getCommand());
    } else if (body instanceof ApprovalDecided decided) {
      verdicts.put(decided.getApproval(), last);
    } else if (Events.changesFiles(body)
        || body instanceof WorkspaceRestored
        || body instanceof SandboxRemoved) {
      writes.add(last.seq());
    }
  }

  private void about(String id) {
    byAction.computeIfAbsent(id, unused -> new ArrayList<>()).add(last);
  }
}
