package dev.cordon.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskOptionsTest {
  @Test
  void localPathsStartAtTheTaskFile(@TempDir Path temporary) throws IOException {
    Path folder = temporary.toRealPath();
    Path file =
        Files.writeString(
            folder.resolve("task.yaml"),
            "{repo: shop, commands: ls, references: {repo: spec, ref: v1, at: /workspace/spec}}");
    TaskOptions options = new TaskOptions();
    options.uncommitted = true;

    Task task = options.task(Optional.of(file.toString()), List.of());

    assertThat(task.getRepo()).hasValue(folder + "/shop");
    assertThat(task.getReferences())
        .containsExactly(new TaskReference(folder + "/spec", "v1", "/workspace/spec"));
    assertThat(task.getUncommitted()).isTrue();
  }
}
