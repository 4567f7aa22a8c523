package dev.cordon.policy.change;

import dev.cordon.schemas.run.SandboxPath;
import java.util.List;
import java.util.Optional;

/** What a policy says of changes. */
public record ChangeRules(
    List<SandboxPath> writable, List<SandboxPath> readonly, ReviewRules review) {

  /** Why a change to these paths may not go to review at all. */
  Optional<String> refusal(List<String> paths) {
    List<String> forbidden =
        paths.stream().filter(path -> !mayChange(SandboxPath.of("./" + path))).toList();
    return forbidden.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the change touches paths outside writable_paths or under readonly_paths: "
                + Findings.named(forbidden));
  }

  /** A file or link put in place of a folder also replaces what is read-only inside it. */
  private boolean mayChange(SandboxPath path) {
    return writable.stream().anyMatch(folder -> folder.contains(path))
        && readonly.stream().noneMatch(folder -> folder.contains(path) || path.contains(folder));
  }
}
