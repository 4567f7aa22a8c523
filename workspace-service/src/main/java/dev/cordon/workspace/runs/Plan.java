package dev.cordon.workspace.runs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.task.StartingRef;
import dev.cordon.schemas.avro.RunTerms;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskReference;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.rules.Ignores;
import dev.cordon.workspace.rules.PathSet;
import dev.cordon.workspace.tree.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.lib.Constants;

/**
 * What a run's task and policy ask of its workspace.
 *
 * @param ref a branch, tag, other ref or commit, or {@code HEAD}
 * @param uncommitted whether a local repository's uncommitted and untracked files come too
 * @param submodules where the bindings let submodules come from
 */
public record Plan(
    RunId id,
    Optional<String> repo,
    String ref,
    boolean uncommitted,
    List<TaskReference> references,
    List<String> hidden,
    List<String> scratch,
    List<String> artifacts,
    Map<String, Boolean> submodules) {
  /** Where an agent's own program saves the choices made in a session. */
  private static final Ignores AGENT_SETTINGS =
      Ignores.NONE.with(GitPath.ROOT, "**/.claude/settings.local.json".getBytes(US_ASCII));

  public static Plan of(RunId id, Task task, RunTerms terms) {
    String ref = StartingRef.of(task, terms.getWorkspace()).orElse(Constants.HEAD);
    return new Plan(
        id,
        task.getRepo(),
        ref,
        task.getUncommitted(),
        task.getReferences(),
        terms.getWorkspace().getHiddenPaths(),
        terms.getWorkspace().getScratchPaths(),
        terms.getArtifacts(),
        terms.getWorkspace().getSubmodules());
  }

  Selection selection() {
    return new Selection(
        PathSet.of(hidden), PathSet.of(scratch), PathSet.of(artifacts), AGENT_SETTINGS);
  }
}
