package dev.cordon.platform.git.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.value.RunFailure;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A repository, or all under a prefix, in the one form that every spelling of it has: {@code
 * host/path}, with no protocol, login or port. It errs on the side of calling two URLs the same.
 */
public record RepoName(String text) {
  /** Encloses every other name. */
  public static final RepoName ANY = new RepoName("*");

  /** What a task with no repository has. Every real name holds a slash. */
  public static final RepoName NONE = new RepoName("none");

  private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9A-Fa-f]{2})++");

  /** The host must look like one, or {@code acme/shop} would be bound, and hold nothing. */
  private static final Pattern WITHOUT_PROTOCOL =
      Pattern.compile("(?:localhost|[^/:@]*\\.[^/:@]*|[^/:@]+:\\d+|\\[[^/]+](?::\\d+)?)(?:/.*)?");

  /**
   * The name of a repository.
   *
   * @throws RunFailure if its path climbs, since servers differ on where that leads
   */
  public static RepoName of(Remote remote) {
    if (remote.isLocal()) {
      return new RepoName(
          Path.of(remote.location()).normalize().toString().replaceFirst("(?<=.)/\\.git$", ""));
    }
    String path =
        Normalizer.normalize(decoded(remote.path()), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    List<String> segments = new ArrayList<>();
    for (String written : path.split("[/\\\\]", -1)) {
      String segment = written.replaceFirst("(?s);.*", "").strip();
      if (segment.equals("..")) {
        throw new RunFailure("unknown_repository", "A repository's URL cannot hold '..'.");
      }
      segment = segment.replaceFirst("(?:\\.git|\\.)++$", "");
      if (!segment.isEmpty() && !segment.equals("~")) {
        segments.add(segment);
      }
    }
    return new RepoName(hostOf(remote) + "/" + String.join("/", segments));
  }

  /** Reads what a person wrote: a URL, {@code host/path}, a path, {@code *} or {@code none}. */
  public static Optional<RepoName> tryParse(String written) {
    if (written.equals(ANY.text) || written.equals(NONE.text)) {
      return Optional.of(new RepoName(written));
    }
    String text = written.replaceFirst("/\\*{1,2}$", "/");
    String url = WITHOUT_PROTOCOL.matcher(text).matches() ? "https://" + text : text;
    try {
      return Remote.tryParse(url + "/").filter(unused -> !url.contains("*")).map(RepoName::of);
    } catch (RunFailure climbs) {
      return Optional.empty();
    }
  }

  /** A host, without the dot that may end its name. */
  public static String hostOf(Remote remote) {
    return remote.host().replaceFirst("\\.+$", "");
  }

  /** This name and each that encloses it, from the nearest to {@link #ANY}. */
  public List<RepoName> outwards() {
    List<RepoName> names = new ArrayList<>(List.of(this));
    int root = text.indexOf('/');
    for (int cut = text.lastIndexOf('/'); cut >= 0; cut = text.lastIndexOf('/', cut - 1)) {
      names.add(new RepoName(text.substring(0, cut == root ? cut + 1 : cut)));
    }
    names.add(ANY);
    return names.stream().distinct().toList();
  }

  /** The answer under the nearest name that has one; with none, yes. */
  public boolean isAllowedBy(Map<String, Boolean> answers) {
    return outwards().stream()
        .flatMap(name -> Optional.ofNullable(answers.get(name.text)).stream())
        .findFirst()
        .orElse(true);
  }

  @Override
  public String toString() {
    return text;
  }

  /** Again and again, since a proxy and the server behind it may each decode once. */
  private static String decoded(String path) {
    String text = path;
    while (ESCAPES.matcher(text).find()) {
      text =
          ESCAPES
              .matcher(text)
              .replaceAll(
                  found -> Matcher.quoteReplacement(URLDecoder.decode(found.group(), UTF_8)));
    }
    return text;
  }
}
