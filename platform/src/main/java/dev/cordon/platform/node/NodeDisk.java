package dev.cordon.platform.node;

import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The folders that a node's workspace service and executor service share. */
public record NodeDisk(Path root) {
  /** The workspace service's mirrors of repositories. */
  public Path mirrors() {
    return root.resolve("mirrors");
  }

  /** Holds one folder for each run, named by its id. */
  public Path runs() {
    return root.resolve("runs");
  }

  /** All that the node holds for a run. The workspace service makes it and removes it. */
  public Path run(RunId id) {
    return runs().resolve(id.value());
  }

  /** What the sandbox sees as {@code /workspace}. */
  public Path workspace(RunId id) {
    return run(id).resolve("workspace");
  }

  /**
   * The secrets that a run has held, and what its lockfiles named. No snapshot holds or replaces
   * them.
   */
  public Path egress(RunId id) {
    return root.resolve("egress").resolve(id.value());
  }

  /** The values of the variables that a run's driver gave for every command. */
  public Path variables(RunId id) {
    return egress(id).resolve("variables-v1");
  }

  /** What the lockfiles named that a run started with. */
  public Path lockfileNote(RunId id) {
    return egress(id).resolve("locked-v1");
  }

  /** The checkout. */
  public Path project(RunId id) {
    return workspace(id).resolve("project");
  }

  /** Where a clone's base is checked out for a moment. No snapshot holds it. */
  public Path cloneDraft(RunId id) {
    return executor(id).resolve("clone-draft");
  }

  /** All that a review's preview has, apart from the run's own workspace and sandbox. */
  public Path preview(RunId id, String preview) {
    return previews(id).resolve(preview);
  }

  /** Holds one folder for each of a review's previews. */
  public Path previews(RunId id) {
    return executor(id).resolve("previews-v1");
  }

  /** The runs of which the node holds anything. */
  public Set<RunId> held() throws IOException {
    Set<RunId> held = new HashSet<>();
    for (Path parent : List.of(runs(), root.resolve("egress"))) {
      if (Files.isDirectory(parent)) {
        try (Stream<Path> folders = Files.list(parent)) {
          folders
              .map(folder -> folder.getFileName().toString())
              .filter(RunId::isValid)
              .forEach(name -> held.add(new RunId(name)));
        }
      }
    }
    return held;
  }

  /** What the throwaway sandbox of a review's preview sees as {@code /workspace}. */
  public Path previewWorkspace(RunId id, String preview) {
    return preview(id, preview).resolve("workspace");
  }

  /** The executor's notes on a run's commands. */
  public Path commands(RunId id) {
    return executor(id).resolve("commands-v1");
  }

  /** The note that the executor makes just before it starts a command. */
  public Path begun(RunId id, String command) {
    return commands(id).resolve("begun-" + command);
  }

  /** The executor's own: its notes of started commands, and the sandbox's state. */
  public Path executor(RunId id) {
    return run(id).resolve("executor");
  }
}
