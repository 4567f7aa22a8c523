package dev.cordon.workspace.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.git.GitPath;
import java.util.Arrays;
import java.util.List;

/** A pattern in a {@code .gitignore} or {@code .gitattributes}, relative to that file's folder. */
final class FilePattern {
  private final Glob glob;
  private final boolean foldersOnly;
  private final boolean anyDepth;
  private final int folderLength;

  FilePattern(GitPath folder, String written) {
    foldersOnly = written.endsWith("/");
    String pattern = foldersOnly ? written.substring(0, written.length() - 1) : written;
    anyDepth = !pattern.contains("/");
    glob = new Glob(pattern.startsWith("/") ? pattern.substring(1) : pattern);
    folderLength = folder.raw().isEmpty() ? 0 : folder.raw().length() + 1;
  }

  /** A rule file's lines, one byte in each character, without blank lines and comments. */
  static List<String> lines(byte[] file) {
    String text = new String(file, ISO_8859_1).replaceFirst("^\\xef\\xbb\\xbf", "");
    return Arrays.stream((text + "\n").split("\r?\n", -1))
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  /** Whether a path under the file's folder matches. */
  boolean matches(GitPath path, boolean isFolder) {
    return (isFolder || !foldersOnly)
        && glob.matches(anyDepth ? path.name() : path.raw().substring(folderLength));
  }
}
