package dev.cordon.executor.layout;

import java.nio.file.Path;

/** A file or folder of the node, and where it appears in the sandbox. */
public record Mount(Path source, String target, boolean writable) {
  public static Mount readOnly(Path source, String target) {
    return new Mount(source, target, false);
  }

  /** Read-only, at the path that it has on the node. */
  public static Mount inPlace(Path path) {
    return readOnly(path, path.toString());
  }
}
