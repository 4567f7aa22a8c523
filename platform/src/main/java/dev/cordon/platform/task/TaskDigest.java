package dev.cordon.platform.task;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.Task;

/** Tells a task that is sent again from another task with the same id. */
public final class TaskDigest {
  private static final String VERSION = "cordon-task-1\n";

  private TaskDigest() {}

  /** The same for equal content, whatever the order of its keys or the way that it came. */
  public static Digest of(Task task) {
    return Digest.of(VERSION + TaskJson.write(task));
  }
}
