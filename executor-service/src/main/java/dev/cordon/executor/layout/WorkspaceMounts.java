package dev.cordon.executor.layout;

import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Turns writable and read-only paths into mounts. No process of the sandbox runs meanwhile, and no
 * mount's source is reached through a link, so a link that a command left cannot widen the
 * boundary. A mount point cannot be renamed, so each folder above a protected path becomes one.
 */
final class WorkspaceMounts {
  private static final Path TOP = Path.of(SandboxPath.WORKSPACE.value());
  private static final int MAX_LINKS = 40;

  private enum Access {
    WRITABLE,
    READ_ONLY
  }

  private final Path workspace;
  private final List<String> warnings;

  /** A folder sorts before all that it holds. */
  private final TreeMap<Path, Access> rules = new TreeMap<>();

  private WorkspaceMounts(Path workspace, List<String> warnings) {
    this.workspace = workspace;
    this.warnings = warnings;
  }

  /** Also makes the writable folders that are missing. */
  static List<Mount> plan(SandboxSpec spec, Path workspace, List<String> warnings)
      throws IOException {
    WorkspaceMounts plan = new WorkspaceMounts(workspace, warnings);
    plan.rules.put(TOP, Access.READ_ONLY);
    for (SandboxPath path : spec.writable()) {
      plan.allow(path, false);
    }
    for (SandboxPath path : spec.scratch()) {
      plan.allow(path, true);
    }
    for (SandboxPath path : spec.readOnly()) {
      plan.protect(path);
    }
    plan.pinFolders();
    return plan.mounts();
  }

  private void allow(SandboxPath written, boolean isFolder) throws IOException {
    Path path = clamp(written);
    if (!path.startsWith(TOP)) {
      if (!path.startsWith("/tmp") && written.inHome().isEmpty()) {
        warnings.add(written + " is outside /workspace, and cannot be made writable.");
      }
      return;
    }
    if (!resolve(path).equals(Optional.of(path))) {
      warnings.add(written + " is reached through a symbolic link, and is not made writable.");
      return;
    }
    boolean isFile =
        Files.exists(onNode(path))
            ? !Files.isDirectory(onNode(path))
            : !isFolder && path.getFileName().toString().lastIndexOf('.') > 0;
    Path folder = isFile ? Objects.requireNonNull(path.getParent()) : path;
    try {
      Files.createDirectories(onNode(folder));
      rules.put(folder, Access.WRITABLE);
    } catch (FileSystemException e) {
      warnings.add(
          written + " cannot be made writable, because " + folder + " cannot be a folder.");
    }
  }

  private void protect(SandboxPath written) throws IOException {
    Path path = clamp(written);
    if (!path.startsWith(TOP)) {
      warnings.add(written + " is outside /workspace, where a policy's paths have no effect.");
      return;
    }
    Optional<Path> real = resolve(path).filter(found -> Files.exists(onNode(found)));
    if (real.isEmpty()) {
      warnings.add("The read-only path " + written + " does not exist in the workspace.");
      return;
    }
    if (!real.get().equals(path)) {
      warnings.add(
          written
              + " is reached through a symbolic link. Its target is protected, but the link can be replaced.");
    }
    rules.put(real.get(), Access.READ_ONLY);
  }

  private void pinFolders() {
    for (Map.Entry<Path, Access> rule : Map.copyOf(rules).entrySet()) {
      for (Path above = rule.getKey().getParent();
          above != null && above.startsWith(TOP);
          above = above.getParent()) {
        if (accessOf(above) == Access.WRITABLE) {
          rules.putIfAbsent(above, Access.WRITABLE);
        }
      }
    }
  }

  private Access accessOf(Path path) {
    Access access = rules.get(path);
    return access != null ? access : accessOf(Objects.requireNonNull(path.getParent()));
  }

  private List<Mount> mounts() {
    List<Mount> mounts = new ArrayList<>();
    rules.forEach(
        (path, access) ->
            mounts.add(new Mount(onNode(path), path.toString(), access == Access.WRITABLE)));
    return mounts;
  }

  /**
   * Follows links as the sandbox would. Empty if they lead out of the workspace, or in a circle.
   */
  private Optional<Path> resolve(Path path) throws IOException {
    Deque<Path> rest = new ArrayDeque<>();
    path.forEach(rest::add);
    Path at = Path.of("/");
    for (int links = 0; !rest.isEmpty(); ) {
      Path next = at.resolve(rest.remove()).normalize();
      if (next.getNameCount() > 0 && !next.startsWith(TOP)) {
        return Optional.empty();
      }
      if (next.getNameCount() < 2 || !Files.isSymbolicLink(onNode(next))) {
        at = next;
        continue;
      }
      if (++links > MAX_LINKS) {
        return Optional.empty();
      }
      Path target = Files.readSymbolicLink(onNode(next));
      for (int i = target.getNameCount() - 1; i >= 0; i--) {
        rest.addFirst(target.getName(i));
      }
      at = target.isAbsolute() ? Path.of("/") : at;
    }
    return Optional.of(at).filter(found -> found.startsWith(TOP));
  }

  private static Path clamp(SandboxPath path) {
    return path.contains(SandboxPath.WORKSPACE) ? TOP : Path.of(path.value());
  }

  private Path onNode(Path path) {
    return workspace.resolve(TOP.relativize(path));
  }
}
