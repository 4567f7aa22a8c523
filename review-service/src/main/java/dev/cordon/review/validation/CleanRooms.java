package dev.cordon.review.validation;

import dev.cordon.platform.task.TaskDigest;
import dev.cordon.schemas.avro.AppliedChange;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TaskReference;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.avro.ValidationRequested;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import dev.cordon.schemas.run.Validation;
import java.util.Map;
import java.util.UUID;

/** Says what the two runs of a validation are. */
final class CleanRooms {
  private static final int ID_CHARS = 40;

  private CleanRooms() {}

  /** The ids hold a part that cannot be foreseen, so nobody can take them first. */
  static ValidationRequested request(Run run) {
    String id = run.id().value();
    String stem = id.substring(0, Math.min(id.length(), ID_CHARS));
    String unique = UUID.randomUUID().toString().substring(0, 8);
    return new ValidationRequested(
        Validation.nextNumber(run), stem + "-before-" + unique, stem + "-after-" + unique);
  }

  /**
   * The start of a clean room: the run's own task, less its agent, on the very commits that it had.
   */
  static TaskAccepted task(Run run, Validation validation, boolean withChange) {
    Task own = run.task();
    Map<String, String> pinned = run.workspace().orElseThrow().getReferences();
    Task task =
        Task.newBuilder()
            .setId(
                withChange
                    ? validation.request().getAfterRun()
                    : validation.request().getBeforeRun())
            .setPrompt(
                "Clean room for run %s: the base %s"
                    .formatted(run.id(), withChange ? "with the change" : "alone"))
            .setRepo(run.baseCommit().flatMap(unused -> own.getRepo()).orElse(null))
            .setRef(run.baseCommit().orElse(null))
            .setRequestedBy(own.getRequestedBy().orElse(null))
            .setEnv(own.getEnv())
            .setPath(own.getPath())
            .setServices(own.getServices())
            .setSetup(Validation.setupOf(run))
            .setChecks(own.getChecks())
            .setReferences(own.getReferences().stream().map(each -> pin(each, pinned)).toList())
            .setImage(own.getImage().orElse(null))
            .build();
    ChangeCaptured change = run.round().capture().orElseThrow();
    Validated validated =
        new Validated(
            run.id().value(),
            validation.number(),
            run.admission().orElseThrow().getPolicy(),
            run.baseCommit().orElse(null),
            withChange
                ? new AppliedChange(change.getTree(), change.getPack(), change.getLfsObjects())
                : null,
            run.authors());
    return TaskAccepted.newBuilder()
        .setTask(task)
        .setTaskDigest(TaskDigest.of(task).toString())
        .setValidates(validated)
        .build();
  }

  /** Whether {@code room} was started for this validation of this run. */
  static boolean belongs(Run room, Run run, Validation validation) {
    return room.accepted()
        .getValidates()
        .filter(it -> it.getRun().equals(run.id().value()) && it.getNumber() == validation.number())
        .isPresent();
  }

  private static TaskReference pin(TaskReference reference, Map<String, String> commits) {
    String commit = commits.get(SandboxPath.of(reference.getAt()).value());
    return commit == null ? reference : TaskReference.newBuilder(reference).setRef(commit).build();
  }
}
