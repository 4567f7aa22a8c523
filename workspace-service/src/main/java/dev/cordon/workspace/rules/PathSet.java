package dev.cordon.workspace.rules;

import dev.cordon.platform.git.GitPath;
import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.List;

/**
 * Files, folders and globs that a policy names, from the top of the checkout. A folder stands for
 * all that is under it, so a walk asks about each path on its way down.
 */
public final class PathSet {
  public static final PathSet NONE = of(List.of());

  private final List<String> literals = new ArrayList<>();
  private final List<Glob> globs = new ArrayList<>();

  private PathSet() {}

  /** Reads paths that are relative to the checkout or absolute; those outside it name nothing. */
  public static PathSet of(List<String> written) {
    PathSet set = new PathSet();
    for (String path : written) {
      SandboxPath.of(path).inProject().map(GitPath::of).ifPresent(set::add);
    }
    return set;
  }

  public boolean isEmpty() {
    return globs.isEmpty();
  }

  /** Whether this very path is named. */
  public boolean names(GitPath path) {
    for (Glob glob : globs) {
      if (glob.matches(path.raw())) {
        return true;
      }
    }
    return literals.contains(path.raw());
  }

  /** Whether something under this folder could be named. */
  public boolean mayNameUnder(GitPath folder) {
    return globs.stream().anyMatch(glob -> glob.mayMatchUnder(folder.raw()))
        || literals.stream().anyMatch(literal -> literal.startsWith(folder.raw() + "/"));
  }

  /** A name such as {@code app/[id]} is more likely meant as it stands, so it counts both ways. */
  private void add(GitPath path) {
    literals.add(path.raw());
    globs.add(new Glob(path.raw().isEmpty() ? "*" : path.raw()));
  }
}
