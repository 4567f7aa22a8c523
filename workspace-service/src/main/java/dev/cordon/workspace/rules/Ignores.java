package dev.cordon.workspace.rules;

import dev.cordon.platform.git.GitPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ignore rules in force in a folder: its own and those of the folders above it. */
public final class Ignores {
  public static final String FILE = ".gitignore";

  /** How much of an ignore or attributes file is read. */
  public static final int MAX_FILE_BYTES = 1 << 20;

  public static final Ignores NONE = new Ignores(null, List.of());

  private record Rule(FilePattern pattern, boolean ignores) {}

  private final @Nullable Ignores above;
  private final List<Rule> rules;

  private Ignores(@Nullable Ignores above, List<Rule> rules) {
    this.above = above;
    this.rules = rules;
  }

  /** These rules, overridden by those of a file in {@code folder}. */
  public Ignores with(GitPath folder, byte[] file) {
    if (file.length == 0) {
      return this;
    }
    List<Rule> own = new ArrayList<>();
    for (String line : FilePattern.lines(file)) {
      boolean ignores = !line.startsWith("!");
      own.add(new Rule(new FilePattern(folder, trim(ignores ? line : line.substring(1))), ignores));
    }
    Collections.reverse(own);
    return new Ignores(this, own);
  }

  public boolean ignores(GitPath path, boolean isFolder) {
    for (Rule rule : rules) {
      if (rule.pattern().matches(path, isFolder)) {
        return rule.ignores();
      }
    }
    return above != null && above.ignores(path, isFolder);
  }

  /** Drops the spaces at the end, unless a backslash keeps them. */
  private static String trim(String line) {
    int end = 0;
    int at = 0;
    while (at < line.length()) {
      char c = line.charAt(at);
      at = Math.min(line.length(), at + (c == '\\' ? 2 : 1));
      end = c == ' ' ? end : at;
    }
    return line.substring(0, end);
  }
}
