package dev.cordon.gateway.intake;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Keeping;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import dev.cordon.schemas.run.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A request for a new run from another's snapshot: that run's task, with what is to differ. */
public record ForkOrder(Task task, Parent parent) {
  public static ForkOrder read(Run run, Value document) {
    Mapping body =
        document.mapping("id", "snapshot", "prompt", "agent", "commands", "checks", "deliver");
    Snapshot snapshot = snapshotOf(run, body);
    Task.Builder task =
        Task.newBuilder(run.task()).setId(body.get("id").map(Value::text).orElse(null));
    List<String> done =
        new ArrayList<>(run.accepted().getParent().map(Parent::getSetup).orElse(List.of()));
    if (snapshot.setUp()) {
      done.addAll(run.task().getSetup());
      task.setSetup(List.of());
    }
    if (body.get("agent").isPresent() || body.get("commands").isPresent()) {
      task.setAgent(body.get("agent").map(Value::text).orElse(null))
          .setCommands(body.list("commands").stream().map(TaskReader::command).toList());
    }
    body.get("prompt").map(Value::text).ifPresent(task::setPrompt);
    body.get("checks").map(Value::texts).ifPresent(task::setChecks);
    body.get("deliver")
        .map(kind -> DeliveryKind.valueOf(kind.oneOf("patch", "branch", "pull_request")))
        .ifPresent(task::setDeliver);
    if (task.getDeliver() != DeliveryKind.pull_request) {
      task.setFollows(null);
    }
    return new ForkOrder(
        TaskReader.check("request", task.build()),
        Parent.newBuilder()
            .setRun(run.id().value())
            .setSnapshot(snapshot.number())
            .setRoot(snapshot.root().orElseThrow())
            .setPolicy(run.admission().orElseThrow().getPolicy())
            .setBaseCommit(run.baseCommit().orElse(null))
            .setBaseRef(run.workspace().flatMap(WorkspaceReady::getBaseRef).orElse(null))
            .setCloneFolder(run.cloneFolder().map(SandboxPath::value).orElse(null))
            .setSetup(done)
            .setAuthors(run.authors())
            .setUnvettedPackages(mayHoldUnvettedPackages(run))
            .build());
  }

  /**
   * A fork of an ended run whose agent goes on with its conversation, and is told {@code message}.
   */
  public static ForkOrder continuing(Run run, String message) {
    String conversation =
        run.agent()
            .conversation()
            .filter(unused -> !run.keeping().snapshots().isEmpty())
            .orElseThrow(
                () ->
                    Problem.conflict(
                        "run %s has ended as %s and its conversation was not kept; start a new run"
                            .formatted(run.id(), run.state())));
    ForkOrder fork = read(run, Document.parse("request", Json.bytes(Map.of("prompt", message))));
    return new ForkOrder(
        fork.task, Parent.newBuilder(fork.parent).setConversation(conversation).build());
  }

  /** What a live sandbox has fetched is not summed up yet. */
  private static boolean mayHoldUnvettedPackages(Run run) {
    return run.accepted().getParent().filter(Parent::getUnvettedPackages).isPresent()
        || (run.holdsSandbox() && run.terms().getEgress().getReachable())
        || run.traffic().stream()
            .anyMatch(it -> !it.getUnlocked().isEmpty() || it.getInstalls().containsKey("apt"));
  }

  private static Snapshot snapshotOf(Run run, Mapping body) {
    Keeping keeping = run.keeping();
    if (keeping.snapshots().isEmpty()) {
      throw Problem.conflict(
          "run "
              + run.id()
              + " has no snapshot; its policy needs 'workspace.checkpoints: true', or it must be paused");
    }
    int number = body.get("snapshot").map(Value::integer).orElse(keeping.snapshots().size());
    return keeping
        .snapshot(number)
        .orElseThrow(() -> Problem.notFound("run " + run.id() + " has no snapshot " + number));
  }
}
