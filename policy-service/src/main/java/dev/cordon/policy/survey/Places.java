package dev.cordon.policy.survey;

import dev.cordon.schemas.run.SandboxPath;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Paths as a command names them. Symbolic links are not followed, since nothing here has a disk.
 */
public final class Places {
  /** Stands for the sandbox's home, wherever the runtime puts it. */
  private static final String HOME = "/home/~";

  private Places() {}

  /** The absolute path; empty for a relative one when the directory is unknown. */
  public static Optional<String> resolve(@Nullable String directory, String path) {
    if (path.indexOf(Arg.HOLE) >= 0) {
      return Optional.empty();
    }
    if (path.equals("~") || path.startsWith("~/")) {
      return Optional.of(SandboxPath.of(HOME + path.substring(1)).value());
    }
    if (path.startsWith("/")) {
      return Optional.of(SandboxPath.of(path).value());
    }
    return Optional.ofNullable(directory).map(from -> SandboxPath.of(from + "/" + path).value());
  }
}
