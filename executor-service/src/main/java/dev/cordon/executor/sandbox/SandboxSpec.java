package dev.cordon.executor.sandbox;

import dev.cordon.schemas.run.SandboxPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The sandbox to make.
 *
 * @param name a label for people, such as the run's id
 * @param state a private folder of the run on the node, made if missing, for one sandbox at a time;
 *     the home lives there and outlives the sandbox
 * @param workspace the node's folder that appears at {@code /workspace}
 * @param writable where commands may write, beside the home and {@code /tmp}
 * @param readOnly where they may not, even under a writable path; the longest match decides
 * @param scratch folders that are made if missing, and writable
 * @param watched turns the exec gate on where the runtime has one: shell patterns for the names of
 *     programs that wait for an answer, such as {@code git} or {@code python3*}
 * @param reportsReads whether to report the workspace files that commands read
 * @param separatesCommands whether to keep commands out of each other's variables and memory, where
 *     the runtime can; a debugger then attaches only within its own command
 * @param image the image, for a runtime that needs one
 */
public record SandboxSpec(
    String name,
    Path state,
    Path workspace,
    List<SandboxPath> writable,
    List<SandboxPath> readOnly,
    List<SandboxPath> scratch,
    Limits limits,
    Optional<Set<String>> watched,
    boolean reportsReads,
    boolean separatesCommands,
    Optional<String> image,
    Fittings fittings) {

  public SandboxSpec {
    state = state.toAbsolutePath();
    workspace = workspace.toAbsolutePath();
    writable = List.copyOf(writable);
    readOnly = List.copyOf(readOnly);
    scratch = List.copyOf(scratch);
    watched = watched.map(Set::copyOf);
  }

  /** A sandbox in which the whole checkout is writable, until told otherwise. */
  public static Builder builder(String name, Path state, Path workspace) {
    return new Builder(name, state, workspace);
  }

  /** Collects the optional parts. */
  public static final class Builder {
    private final String name;
    private final Path state;
    private final Path workspace;
    private List<SandboxPath> writable = List.of(SandboxPath.PROJECT);
    private List<SandboxPath> readOnly = List.of();
    private List<SandboxPath> scratch = List.of();
    private Limits limits = Limits.NONE;
    private Optional<Set<String>> watched = Optional.empty();
    private boolean reportsReads;
    private boolean separatesCommands;
    private Optional<String> image = Optional.empty();
    private Fittings fittings = Fittings.NONE;

    private Builder(String name, Path state, Path workspace) {
      this.name = name;
      this.state = state;
      this.workspace = workspace;
    }

    public Builder writable(List<SandboxPath> paths) {
      writable = paths;
      return this;
    }

    public Builder readOnly(List<SandboxPath> paths) {
      readOnly = paths;
      return this;
    }

    public Builder scratch(List<SandboxPath> folders) {
      scratch = folders;
      return this;
    }

    public Builder limits(Limits wanted) {
      limits = wanted;
      return this;
    }

    public Builder watch(Set<String> programs) {
      watched = Optional.of(programs);
      return this;
    }

    public Builder reportReads(boolean wanted) {
      reportsReads = wanted;
      return this;
    }

    public Builder separateCommands(boolean wanted) {
      separatesCommands = wanted;
      return this;
    }

    public Builder image(String reference) {
      image = Optional.of(reference);
      return this;
    }

    public Builder fittings(Fittings wanted) {
      fittings = wanted;
      return this;
    }

    public SandboxSpec build() {
      return new SandboxSpec(
          name,
          state,
          workspace,
          writable,
          readOnly,
          scratch,
          limits,
          watched,
          reportsReads,
          separatesCommands,
          image,
          fittings);
    }
  }
}
