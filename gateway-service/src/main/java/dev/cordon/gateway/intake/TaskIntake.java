package dev.cordon.gateway.intake;

import dev.cordon.gateway.schedule.RunQueue;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.task.TaskDigest;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.InlinePolicy;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TaskReference;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a run of a task. Every door leads here, so every door has the same rules. */
public final class TaskIntake {
  private static final String ID_LETTERS = "abcdefghjkmnpqrstvwxyz0123456789";
  private static final int ID_LENGTH = 12;

  /** What became of a task. */
  public sealed interface Result {}

  /** The task is this run. It is not {@code isNew} when the same task had come before. */
  public record Taken(Run run, boolean isNew) implements Result {}

  /** No run was made. */
  public record Refused(Cause cause, String message) implements Result {
    /** As an answer over HTTP. */
    public Problem problem() {
      int status =
          switch (cause) {
            case id_taken -> 409;
            case queue_full -> 429;
            case forbidden -> 403;
          };
      return new Problem(status, cause.name(), message);
    }
  }

  /** Why a well-formed task is refused. */
  public enum Cause {
    id_taken,
    forbidden,
    queue_full
  }

  private final Runs runs;
  private final Proposals proposals;
  private final RunQueue queue;
  private final InstantSource clock;

  public TaskIntake(Runs runs, Proposals proposals, RunQueue queue, InstantSource clock) {
    this.queue = queue;
    this.runs = runs;
    this.proposals = proposals;
    this.clock = clock;
  }

  /**
   * Returns once the run is on the log.
   *
   * @param occasion names this delivery of the task. A task with no id gets one derived from it, so
   *     a record that Kafka delivers twice makes one run.
   * @param key the key under which the task's statuses go out, if not the run's id
   */
  public Result submit(Task task, Caller caller, String occasion, Optional<byte[]> key)
      throws IOException, InterruptedException {
    return submit(task, null, caller, occasion, key);
  }

  /** Likewise for a fork. */
  public Result fork(ForkOrder order, Caller caller) throws IOException, InterruptedException {
    return submit(
        order.task(), order.parent(), caller, UUID.randomUUID().toString(), Optional.empty());
  }

  private Result submit(
      Task task, @Nullable Parent parent, Caller caller, String occasion, Optional<byte[]> key)
      throws IOException, InterruptedException {
    if (task.getPolicy().filter(InlinePolicy.class::isInstance).isPresent() && !caller.admin()) {
      return new Refused(
          Cause.forbidden, "only an admin can give a policy inline; name a stored one");
    }
    if (!caller.admin() && readsTheNode(task)) {
      return new Refused(
          Cause.forbidden, "only an admin can name a path on the node; give the repository's URL");
    }
    RunId id = new RunId(task.getId().orElseGet(() -> idFor(occasion)));
    String digest = TaskDigest.of(task).toString();
    if (runs.closed().isArchived(id)) {
      return new Refused(Cause.id_taken, "run " + id + " is archived; choose another id");
    }
    if (runs.find(id).isEmpty()) {
      Optional<String> full = queue.objection(caller.name());
      if (full.isPresent()) {
        return new Refused(Cause.queue_full, full.get());
      }
      TaskAccepted body =
          TaskAccepted.newBuilder()
              .setTask(task)
              .setTaskDigest(digest)
              .setTaskKey(key.map(ByteBuffer::wrap).orElse(null))
              .setParent(parent)
              .setByAdmin(caller.admin())
              .setSubmitterGroups(caller.groups())
              .build();
      if (proposals.propose(Events.first(id, body, caller.name(), clock.instant()))
          instanceof Outcome.Accepted accepted) {
        return new Taken(accepted.run(), true);
      }
    }
    Run earlier = runs.find(id).orElseThrow();
    return earlier.accepted().getTaskDigest().equals(digest)
            && earlier.accepted().getParent().equals(Optional.ofNullable(parent))
        ? new Taken(earlier, false)
        : new Refused(Cause.id_taken, "run " + id + " exists with another task; choose another id");
  }

  private static boolean readsTheNode(Task task) {
    return Stream.concat(
            task.getRepo().stream(), task.getReferences().stream().map(TaskReference::getRepo))
        .flatMap(repo -> Remote.tryParse(repo).stream())
        .anyMatch(Remote::isLocal);
  }

  /** A short id that is easy to read and type. */
  static String idFor(String occasion) {
    byte[] bytes = Digest.of(occasion).bytes();
    StringBuilder id = new StringBuilder();
    for (int i = 0; i < ID_LENGTH; i++) {
      id.append(ID_LETTERS.charAt(Math.floorMod(bytes[i], ID_LETTERS.length())));
    }
    return id.toString();
  }
}
