package dev.cordon.platform.task;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.avro.TaskReference;
import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a task's {@code references}: other repositories, each in a folder of its own. */
final class References {
  private static final int MAX_REFERENCES = 16;

  private References() {}

  static List<TaskReference> read(List<Value> items) {
    List<TaskReference> references = new ArrayList<>();
    List<SandboxPath> taken = new ArrayList<>(List.of(SandboxPath.PROJECT));
    for (Value item : items) {
      if (references.size() == MAX_REFERENCES) {
        throw item.error("a task has at most " + MAX_REFERENCES + " references");
      }
      Mapping fields = item.mapping("repo", "ref", "at");
      SandboxPath at = place(fields.require("at"), taken);
      taken.add(at);
      references.add(
          new TaskReference(
              GitNames.repo(fields.require("repo")),
              fields.get("ref").map(GitNames::ref).orElse(null),
              at.value()));
    }
    return references;
  }

  private static SandboxPath place(Value value, List<SandboxPath> taken) {
    return Optional.of(value.text())
        .filter(text -> text.chars().noneMatch(Character::isISOControl))
        .map(SandboxPath::of)
        .filter(SandboxPath.WORKSPACE::contains)
        .filter(at -> taken.stream().noneMatch(other -> other.contains(at) || at.contains(other)))
        .orElseThrow(
            () ->
                value.error(
                    "'at' must be a folder of its own beside /workspace/project, such as /workspace/reference"));
  }
}
