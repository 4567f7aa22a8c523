package dev.cordon.platform.git.remote;

import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.RunFailure;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a repository is. Its text never holds a password or token, so it is safe in errors, logs
 * and config files.
 *
 * @param location an absolute path, or a URL without credentials
 * @param host the host in lower case; empty for a path
 * @param port the port, or the protocol's usual one
 * @param path the path on the host, without a leading slash
 */
public record Remote(Protocol protocol, String location, String host, int port, String path) {
  /** How a repository is reached. */
  public enum Protocol {
    FILE,
    HTTP,
    HTTPS,
    SSH
  }

  private static final String HOST = "(?<host>[A-Za-z0-9][A-Za-z0-9._-]*|\\[[0-9A-Fa-f:.]+])";
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?<scheme>https?|ssh)://(?:(?<user>[^/]*)@)?"
              + HOST
              + "(?::(?<port>\\d{1,5}))?/(?<path>[^?#@\\s]*)(?:[?#].*)?");
  private static final Pattern CLIMBS =
      Pattern.compile("(?i)(^|/|\\\\|%2f|%5c)(\\.|%2e){2}($|[/;\\\\%])");
  private static final Pattern SCP =
      Pattern.compile("(?:[A-Za-z0-9_][\\w.-]*@)?" + HOST + ":(?!//)/?(?<path>[^-:@\\s][^@\\s]*)");

  /**
   * Reads a task's {@code repo}, dropping any credential in it.
   *
   * @throws RunFailure {@code unknown_repository}, without the text, which may hold a token
   */
  public static Remote parse(String repo) {
    return tryParse(repo)
        .orElseThrow(
            () ->
                new RunFailure(
                    "unknown_repository",
                    "The repository must be an HTTPS or SSH URL, or an absolute path."));
  }

  /**
   * As {@link #parse}. A URL's path may not climb, or it could slip out of a credential's scope.
   */
  public static Optional<Remote> tryParse(String repo) {
    String local = repo.startsWith("file:///") ? repo.substring("file://".length()) : repo;
    if (local.startsWith("/") && local.indexOf('\0') < 0) {
      return Optional.of(new Remote(Protocol.FILE, local.replaceFirst("(?<=.)/+$", ""), "", 0, ""));
    }
    Matcher url = URL.matcher(repo);
    Matcher scp = SCP.matcher(repo);
    Remote remote;
    if (url.matches()) {
      remote = fromUrl(url);
    } else if (scp.matches()) {
      String host = scp.group("host").toLowerCase(Locale.ROOT);
      remote = new Remote(Protocol.SSH, repo, host, 22, scp.group("path").replaceFirst("/+$", ""));
    } else {
      return Optional.empty();
    }
    return Optional.of(remote)
        .filter(found -> found.port <= 0xffff && !CLIMBS.matcher(found.path).find());
  }

  /** Resolves a submodule's URL, which may be relative to this one. */
  public Optional<Remote> resolve(String url) {
    if (!url.startsWith("./") && !url.startsWith("../")) {
      return tryParse(url);
    }
    String whole = location.replaceFirst("/+$", "");
    String host = isLocal() ? "/" : whole.substring(0, whole.length() - path.length());
    Deque<String> parts = new ArrayDeque<>();
    for (String part : ((isLocal() ? whole : path) + "/" + url).split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.addLast(part);
      }
    }
    return tryParse(host + String.join("/", parts));
  }

  /** The path on the host, without {@code .git}. */
  public String name() {
    return path.replaceFirst("\\.git$", "");
  }

  /** Whether both are reached in the same way, at the same host and port. */
  public boolean isOnHostOf(Remote other) {
    return protocol == other.protocol && host.equals(other.host) && port == other.port;
  }

  public boolean isLocal() {
    return protocol == Protocol.FILE;
  }

  /** A name for the folder that holds what is kept of this repository. */
  public String key() {
    return Digest.of(location).hex().substring(0, 32);
  }

  @Override
  public String toString() {
    return location;
  }

  private static Remote fromUrl(Matcher url) {
    String scheme = url.group("scheme").toLowerCase(Locale.ROOT);
    Protocol protocol = Protocol.valueOf(scheme.toUpperCase(Locale.ROOT));
    String host = url.group("host").toLowerCase(Locale.ROOT);
    String path = url.group("path").replaceFirst("/+$", "");
    String port = url.group("port");
    String user =
        protocol == Protocol.SSH && url.group("user") != null
            ? url.group("user").replaceFirst(":.*", "") + "@"
            : "";
    int usual = protocol == Protocol.SSH ? 22 : protocol == Protocol.HTTPS ? 443 : 80;
    return new Remote(
        protocol,
        scheme + "://" + user + host + (port == null ? "" : ":" + port) + "/" + path,
        host,
        port == null ? usual : Integer.parseInt(port),
        path);
  }
}
