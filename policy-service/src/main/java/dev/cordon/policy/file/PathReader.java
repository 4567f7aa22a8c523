package dev.cordon.policy.file;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Value;
import dev.cordon.policy.change.PathPattern;
import dev.cordon.schemas.run.SandboxPath;

/** Reads a policy's paths. A form that would match nothing is refused, since it guards nothing. */
final class PathReader {
  private PathReader() {}

  static SandboxPath inWorkspace(Value value) {
    SandboxPath path = SandboxPath.of(plain(value, "name a file or a folder"));
    if (!SandboxPath.WORKSPACE.contains(path)) {
      throw error(value, "lies outside " + SandboxPath.WORKSPACE + "; name a path inside it");
    }
    return path;
  }

  static SandboxPath scratch(Value value) {
    String path = plain(value, "name a folder, or put the pattern in .gitignore");
    return SandboxPath.of(inCheckout(value, path));
  }

  /** A file, folder or glob in the checkout. A glob with no {@code /} matches at any depth. */
  static String glob(Value value) {
    String written = checked(value).replaceFirst("/\\*\\*$", "/");
    if (written.matches("!.*|.*\\{.*")) {
      throw error(value, "is not a pattern that Cordon reads; use only *, ? and **");
    }
    String path = inCheckout(value, written);
    return path.matches("[^/]*[*?][^/]*") ? "**/" + path : path;
  }

  static PathPattern pattern(Value value) {
    String written = checked(value);
    if (written.matches("!.*|.*[{\\[].*")) {
      throw error(value, "is not a pattern that Cordon reads; use only *, ? and **");
    }
    String path = inCheckout(value, written);
    boolean anchored = written.replaceFirst("/+$", "").contains("/");
    return new PathPattern(anchored && !path.contains("/") ? "./" + path : path);
  }

  private static String inCheckout(Value value, String written) {
    return SandboxPath.of(written)
        .inProject()
        .filter(path -> !path.isEmpty())
        .orElseThrow(() -> error(value, "is not inside the checkout; name a path relative to it"));
  }

  private static String plain(Value value, String instead) {
    String path = checked(value).replaceFirst("/\\*\\*$", "/");
    if (path.contains("*") || path.contains("?")) {
      throw error(value, "is a pattern; " + instead);
    }
    return path;
  }

  private static String checked(Value value) {
    String path = value.text().strip();
    if (path.isEmpty() || path.chars().anyMatch(Character::isISOControl)) {
      throw error(value, "is not a path; write one path in each item");
    }
    if (path.contains("\\")
        || path.startsWith("~")
        || path.startsWith("$")
        || path.contains(", ")) {
      throw error(
          value,
          "is not a path in the sandbox; use '/' between folders, no '~' or '$', and a list for several");
    }
    return path;
  }

  private static InputError error(Value value, String problem) {
    return value.error(InputError.quote(value.text()) + " in " + value.label() + " " + problem);
  }
}
