package dev.cordon.gateway.intake;

import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.disk.DiskFull;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.door.Doorway;
import dev.cordon.platform.door.Resending;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import java.io.IOException;
import java.util.Optional;

/** Reads producers' topics. Every record gets an answer on {@code cordon.task-status}. */
public final class TaskTopic implements Doorway.Listener {
  private static final int MAX_KEY_BYTES = 4096;

  private final Inbox inbox;
  private final TaskIntake intake;
  private final StatusNotices statuses;

  public TaskTopic(Inbox inbox, TaskIntake intake, StatusNotices statuses) {
    this.inbox = inbox;
    this.intake = intake;
    this.statuses = statuses;
  }

  @Override
  public void receive(Received received, Caller caller) throws IOException, InterruptedException {
    Optional<byte[]> key = Optional.ofNullable(received.letter().key());
    if (key.filter(bytes -> bytes.length > MAX_KEY_BYTES).isPresent()) {
      throw new Unreadable("the key is over the limit of " + MAX_KEY_BYTES + " bytes");
    }
    Task task = read(received);
    TaskIntake.Result result;
    try {
      result = intake.submit(task, caller, Resending.occasion(received), key);
    } catch (DiskFull e) {
      String reason = String.valueOf(e.getMessage());
      statuses.refused(received, task.getSource(), new Failure(DiskFull.CAUSE, reason));
      throw new Unreadable(DiskFull.CAUSE + ": " + reason); // So that it can be sent again.
    }
    if (result instanceof TaskIntake.Refused refused) {
      statuses.refused(
          received, task.getSource(), new Failure(refused.cause().name(), refused.message()));
    } else if (result instanceof TaskIntake.Taken taken && !taken.isNew()) {
      statuses.repeated(received, taken.run());
    }
  }

  private Task read(Received received) throws IOException {
    Optional<Value> document = Optional.empty();
    try {
      document = Optional.of(Document.parse("task", inbox.text(received)));
      return TaskReader.read(document.get());
    } catch (InputError | Unreadable e) {
      String reason = String.valueOf(e.getMessage());
      statuses.refused(
          received, document.flatMap(TaskTopic::source), new Failure("bad_task", reason));
      throw new Unreadable(reason);
    }
  }

  /** The source of a task that is wrong elsewhere, so that its tracker can still be told. */
  private static Optional<TaskSource> source(Value document) {
    try {
      return Optional.ofNullable(document.entries().get("source"))
          .map(Value::textMap)
          .map(
              source -> new TaskSource(source.get("system"), source.get("key"), source.get("url")));
    } catch (InputError e) {
      return Optional.empty();
    }
  }
}
