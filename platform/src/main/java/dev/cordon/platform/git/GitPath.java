package dev.cordon.platform.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/**
 * A path in a tree. Git's names are bytes in no particular encoding, so {@code raw} holds one byte
 * in each character. The root is empty.
 */
public record GitPath(String raw) {
  public static final GitPath ROOT = new GitPath("");

  /** Characters that macOS skips when it compares names, as UTF-8. */
  private static final Pattern SKIPPED_BY_MACOS =
      Pattern.compile("\\xe2\\x80[\\x8c-\\x8f\\xaa-\\xae]|\\xe2\\x81[\\xaa-\\xaf]|\\xef\\xbb\\xbf");

  private static final Pattern GIT_FOLDER =
      Pattern.compile("(?i)(^|\\\\)(\\.git|git~1)[. ]*(:|\\\\|\\z)");
  private static final Pattern MODULES_FILE =
      Pattern.compile("(?i)(^|\\\\)(\\.gitmodules|gitmod~[1-4])[. ]*(:|\\z)");

  /** The path that a person wrote. */
  public static GitPath of(String text) {
    return new GitPath(new String(text.getBytes(UTF_8), ISO_8859_1));
  }

  /**
   * Whether git refuses to check a name out, since on some system it leaves its folder or reaches
   * the repository's own files.
   */
  public static boolean isReserved(String name, boolean link) {
    if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/")) {
      return true;
    }
    if (name.chars().noneMatch(c -> c == '~' || c == '\\' || c > 0x7f) && !name.startsWith(".")) {
      return false;
    }
    String seen = SKIPPED_BY_MACOS.matcher(name).replaceAll("");
    return GIT_FOLDER.matcher(seen).find() || (link && MODULES_FILE.matcher(seen).find());
  }

  public GitPath child(String name) {
    return new GitPath(raw.isEmpty() ? name : raw + "/" + name);
  }

  /** The last part. */
  public String name() {
    return raw.substring(raw.lastIndexOf('/') + 1);
  }

  public byte[] bytes() {
    return raw.getBytes(ISO_8859_1);
  }

  /** The path after a prefix, in plain ASCII, quoted as git quotes it where it has to. */
  public String quoted(String prefix) {
    StringBuilder text = new StringBuilder(prefix);
    for (int i = 0; i < raw.length(); i++) {
      char c = raw.charAt(i);
      int escape = "\"\\\t\n\r".indexOf(c);
      if (escape >= 0) {
        text.append('\\').append("\"\\tnr".charAt(escape));
      } else if (c < ' ' || c > '~') {
        text.append('\\').append(c >> 6).append((c >> 3) & 7).append(c & 7);
      } else {
        text.append(c);
      }
    }
    return text.length() == prefix.length() + raw.length() ? text.toString() : "\"" + text + "\"";
  }

  /** The path as text; one that is not UTF-8 is shown quoted. */
  @Override
  public String toString() {
    String text = new String(bytes(), UTF_8);
    return of(text).equals(this) ? text : quoted("");
  }
}
