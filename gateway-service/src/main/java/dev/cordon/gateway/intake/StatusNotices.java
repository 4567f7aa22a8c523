package dev.cordon.gateway.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.log.Entry;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.PullRequest;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes {@code cordon.task-status}: each new state of a run, and each task that made none. */
public final class StatusNotices {
  private final Bus bus;
  private final Codec codec;
  private final String publicUrl;

  public StatusNotices(Bus bus, Codec codec, String publicUrl) {
    this.bus = bus;
    this.codec = codec;
    this.publicUrl = publicUrl;
  }

  public void announce(Entry entry, Run run) throws IOException {
    if (entry.state() != entry.was()) {
      byte[] key =
          run.accepted().getTaskKey().map(AvroBytes::of).orElse(run.id().value().getBytes(UTF_8));
      send(key, status(run.id() + "/" + entry.seq(), run, entry.state(), entry.event().getAt()));
    }
  }

  /** Answers a task that had come before with the state of its run. */
  void repeated(Received task, Run run) throws IOException {
    send(task.letter().key(), status(task.origin(), run, run.state(), run.updatedAt()));
  }

  void refused(Received task, Optional<TaskSource> source, Failure failure) throws IOException {
    send(
        task.letter().key(),
        TaskStatus.newBuilder()
            .setId(task.origin())
            .setSource(source.orElse(null))
            .setState(RunState.failed)
            .setFailure(failure)
            .setAt(task.at())
            .build());
  }

  private TaskStatus status(String id, Run run, RunState state, Instant at) {
    return TaskStatus.newBuilder()
        .setId(id)
        .setRun(run.id().value())
        .setSource(run.task().getSource().orElse(null))
        .setState(state)
        .setFailure(run.failure().filter(unused -> state == RunState.failed).orElse(null))
        .setReviewUrl(publicUrl + "/runs/" + run.id())
        .setPullRequestUrl(
            run.round()
                .delivery()
                .filter(unused -> state == RunState.delivered)
                .flatMap(ChangeDelivered::getPullRequest)
                .map(PullRequest::getUrl)
                .orElse(null))
        .setAt(at)
        .build();
  }

  private void send(byte @Nullable [] key, TaskStatus status) throws IOException {
    bus.send(codec.letter(Topics.TASK_STATUS, key, status.getSchema().getName(), status));
  }
}
