package dev.cordon.executor.sandbox;

import dev.cordon.platform.value.SandboxPath;
import java.nio.file.Path;
import java.util.List;

/**
 * The sandbox to make.
 *
 * @param name a label for people, such as the run's id
 * @param state a private folder of the run on the node, made if missing, for one sandbox at a time;
 *     the home lives there and outlives the sandbox
 * @param workspace the node's folder that appears at {@code /workspace}
 * @param writable where commands may write, beside the home and {@code /tmp}
 * @param readOnly where they may not, even under a writable path
 */
public record SandboxSpec(
    String name,
    Path state,
    Path workspace,
    List<SandboxPath> writable,
    List<SandboxPath> readOnly) {

  public SandboxSpec {
    state = state.toAbsolutePath();
    workspace = workspace.toAbsolutePath();
    writable = List.copyOf(writable);
    readOnly = List.copyOf(readOnly);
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

    public SandboxSpec build() {
      return new SandboxSpec(name, state, workspace, writable, readOnly);
    }
  }
}
