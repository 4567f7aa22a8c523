package dev.cordon.platform.git;

import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.RunFailure;
import java.net.URL;
import java.util.Locale;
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
  private static final Pattern SCP =
      Pattern.compile("(?:[A-Za-z0-9_][\\w.-]*@)?" + HOST + ":(?!//)/?(?<path>[^-:@\\s][^@\\s]*)");

  /**
   * Reads a task's {@code repo}, dropping any credential in it.
   *
   * @throws RunFailure {@code unknown_repository}, without the text, which may hold a token
   */
  public static Remote parse(String repo) {
    String local = repo.startsWith("file:///") ? repo.substring("file://".length()) : repo;
    if (local.startsWith("/") && local.indexOf('\0') < 0) {
      return new Remote(Protocol.FILE, local.replaceFirst("(?<=.)/+$", ""), "", 0, "");
    }
    Matcher url = URL.matcher(repo);
    if (url.matches()) {
      return fromUrl(url);
    }
    Matcher scp = SCP.matcher(repo);
    if (scp.matches()) {
      return new Remote(
          Protocol.SSH, repo, scp.group("host").toLowerCase(Locale.ROOT), 22, scp.group("path"));
    }
    throw new RunFailure(
        "unknown_repository", "The repository must be an HTTPS or SSH URL, or an absolute path.");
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
