package dev.cordon.review.page.diff;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.PathChange;
import java.util.List;
import java.util.Optional;

/**
 * One file of a patch, without its lines.
 *
 * @param number its place in the patch, from 0
 * @param from its old path, which differs only for a rename
 * @param oldMode git's mode, where the patch gives one; else empty
 * @param offset where its hunks or its binary contents start in the patch
 * @param length how many bytes those take
 * @param lines how many lines those take
 */
public record PatchFile(
    int number,
    String path,
    String from,
    PathChange change,
    String oldMode,
    String newMode,
    boolean binary,
    int added,
    int removed,
    long offset,
    long length,
    int lines) {
  /** Names a path in a link, whatever characters it holds. */
  public static String anchorOf(String path) {
    return "f-" + Digest.of(path).hex().substring(0, 16);
  }

  public String anchor() {
    return anchorOf(path);
  }

  public List<String> paths() {
    return path.equals(from) ? List.of(path) : List.of(path, from);
  }

  public String name() {
    return path.substring(folder().length());
  }

  /** All before its name, the last slash included. */
  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  public boolean isImage() {
    return binary && Images.isNamedAsOne(path);
  }

  /** What its lines cannot show: that it is no plain file, or was not executable before. */
  public Optional<String> oddity() {
    return switch (newMode.isEmpty() ? oldMode : newMode) {
      case "120000" -> Optional.of("symbolic link");
      case "160000" -> Optional.of("submodule");
      case "100755" ->
          Optional.of("executable")
              .filter(unused -> !newMode.isEmpty() && !oldMode.equals(newMode));
      default -> Optional.of("no longer executable").filter(unused -> oldMode.equals("100755"));
    };
  }
}
