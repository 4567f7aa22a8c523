package dev.cordon.platform.task;

import dev.cordon.platform.document.Value;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks repositories and refs. No error repeats a URL, since it may hold a credential. */
public final class GitNames {
  private static final Set<String> SCHEMES = Set.of("https", "http", "ssh", "file");
  private static final Pattern URL = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://([^/]*)(.*)");
  private static final Pattern SCP = Pattern.compile("([^/:]+):.*");
  private static final Pattern PASSWORD = Pattern.compile("[^/:@]*+:[^/@]*+@");
  private static final Pattern HOST =
      Pattern.compile("(?:[^-].*@)?(?:\\[.*]|[^-:@][^:@]*)(?::\\d*)?");
  private static final Pattern BAD_REF =
      Pattern.compile("^[-/]|[\\p{Cntrl} ~^:?*\\[\\\\]|\\.\\.|@\\{|//|[/.]$");
  private static final int LONGEST = 4096;

  private GitNames() {}

  /** Whether a task's {@code repo} is a path, and not a URL or SSH's {@code host:path}. */
  public static boolean isPath(String repo) {
    return !SCP.matcher(repo).matches();
  }

  /** A branch, tag or commit, which git cannot take for an option or an expression. */
  public static String ref(Value value) {
    String ref = value.text();
    if (ref.isEmpty() || ref.length() > LONGEST || BAD_REF.matcher(ref).find()) {
      throw value.error(
          value.label()
              + " must name a branch, tag or commit; it cannot be empty, start with '-', or hold"
              + " spaces, '..' or any of ~^:?*[\\");
    }
    return ref;
  }

  static String repo(Value value) {
    String repo = value.text();
    if (repo.isBlank()
        || repo.length() > LONGEST
        || repo.startsWith("-")
        || repo.chars().anyMatch(c -> Character.isISOControl(c) || c == 0x2028 || c == 0x2029)) {
      throw notARepository(value);
    }
    Matcher url = URL.matcher(repo.strip());
    if (url.matches()) {
      checkUrl(value, url.group(1).toLowerCase(Locale.ROOT), url.group(2), url.group(3));
      return repo.strip();
    }
    if (PASSWORD.matcher(repo).lookingAt()) {
      throw holdsCredential(value);
    }
    if (!isPath(repo) && (repo.contains("::") || repo.contains("@-") || repo.contains("://"))) {
      throw notARepository(value);
    }
    return repo;
  }

  /** A link to a tracker's page, which is copied into events and statuses. */
  static String link(Value value) {
    Matcher url = URL.matcher(value.text().strip());
    if (url.lookingAt() && url.group(2).contains("@")) {
      throw holdsCredential(value);
    }
    return value.text();
  }

  /** Over HTTP a token often stands where the user's name would, so no name is taken there. */
  private static void checkUrl(Value value, String scheme, String authority, String path) {
    boolean secret =
        scheme.startsWith("http")
            ? authority.contains("@") || (authority + path).contains("?")
            : PASSWORD.matcher(authority).lookingAt();
    if (secret) {
      throw holdsCredential(value);
    }
    if (!SCHEMES.contains(scheme)
        || !(scheme.equals("file") || HOST.matcher(authority).matches())) {
      throw notARepository(value);
    }
  }

  private static RuntimeException holdsCredential(Value value) {
    return value.error(
        value.label()
            + " may hold a password or token, and a task is kept on the record; give the URL"
            + " without the part before '@' and without a query");
  }

  private static RuntimeException notARepository(Value value) {
    return value.error(
        "'repo' must be an HTTPS or SSH URL or a path, on one line and not starting with '-';"
            + " leave it out for an empty workspace");
  }
}
