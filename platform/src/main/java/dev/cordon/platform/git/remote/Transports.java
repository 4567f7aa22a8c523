package dev.cordon.platform.git.remote;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.internal.JGitText;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.RemoteSession;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.util.FS;

/** Connects to remote repositories with one side's credentials, and names what goes wrong. */
public final class Transports {
  /** Reaches only repositories that ask for no credential. */
  public static final Transports ANONYMOUS = new Transports("git.read", List::of);

  /** The cause that may pass by itself. */
  public static final String UNREACHABLE = "repository_unreachable";

  private static final int TIMEOUT_SECONDS = 120;
  private static final int TIMEOUT_MILLIS = 1000 * TIMEOUT_SECONDS;
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?i)not authorized|not permitted|authentication|cannot log in|permission|access denied"
              + "|server key did not validate|secure connection .* could not be established");

  private final String list;
  private final Supplier<List<Access>> entries;

  private Transports(String list, Supplier<List<Access>> entries) {
    this.list = list;
    this.entries = entries;
  }

  /** A node's credentials: {@code git.read} in the home's config.yaml, as it is at each use. */
  public static Transports forReading(Path home) {
    return new Transports("git.read", () -> GitConfig.load(home, "read"));
  }

  /** The review service's credentials: {@code git.write}. */
  public static Transports forWriting(Path home) {
    return new Transports("git.write", () -> GitConfig.load(home, "write"));
  }

  /** These transports, with a forge's token for an HTTPS repository that has none configured. */
  public Transports orToken(Remote remote, String token, Optional<Path> caFile) {
    Optional<Access> known = accessTo(remote);
    if (remote.protocol() == Remote.Protocol.SSH || known.flatMap(Access::token).isPresent()) {
      return this;
    }
    Access access =
        new Access(
            remote,
            "x-access-token",
            Optional.of(() -> token),
            known.flatMap(Access::caFile).or(() -> caFile),
            Optional.empty(),
            Optional.empty());
    return new Transports("forges", () -> List.of(access));
  }

  /** Whether the configuration has an entry for a repository. */
  public boolean knows(Remote remote) {
    return accessTo(remote).isPresent();
  }

  /** A request on behalf of a repository. It follows no redirect. */
  public HttpConnection request(Remote remote, String method, URL url) throws IOException {
    HttpConnection connection = new Https(accessTo(remote)).create(url);
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }

  /** Runs a command on an SSH repository's host, and returns the start of its output. */
  public byte[] ask(Remote remote, String command, int limit) throws IOException {
    try {
      RemoteSession session =
          Ssh.sessions(sshAccess(remote))
              .getSession(uriOf(remote), null, FS.DETECTED, TIMEOUT_MILLIS);
      try (InputStream out = session.exec(command, TIMEOUT_SECONDS).getInputStream()) {
        return out.readNBytes(limit);
      } finally {
        session.disconnect();
      }
    } catch (TransportException e) {
      throw explain(remote, e);
    }
  }

  Transport open(Repository local, Remote remote) throws IOException {
    Transport transport = Transport.open(local, uriOf(remote));
    if (transport instanceof TransportHttp http) {
      http.setHttpConnectionFactory(new Https(accessTo(remote)));
    } else if (transport instanceof SshTransport ssh) {
      ssh.setSshSessionFactory(Ssh.sessions(sshAccess(remote)));
    } else {
      transport.close();
      throw new RunFailure("unknown_repository", remote + " is not an HTTPS or SSH URL.");
    }
    transport.setTimeout(TIMEOUT_SECONDS);
    transport.setTagOpt(TagOpt.AUTO_FOLLOW);
    transport.setFetchThin(false);
    return transport;
  }

  /** JGit tells a refusal from a fault only in its message. */
  RunFailure explain(Remote remote, IOException e) {
    String said = brief(String.valueOf(e.getMessage()).replace(remote + ": ", ""));
    if (e instanceof NoRemoteRepositoryException) {
      return new RunFailure(
          "unknown_repository",
          "There is no repository at " + remote + ", or it is private. " + advice());
    }
    if (REFUSED.matcher(said).find()) {
      String why = said.equals(JGitText.get().noCredentialsProvider) ? "not authorized" : said;
      return new RunFailure(
          "repository_refused", "No access to " + remote + " (" + why + "). " + advice());
    }
    return new RunFailure(UNREACHABLE, "Could not reach " + remote + ": " + said);
  }

  /** What a server said, as one short line with no URL's credential or query in it. */
  public static String brief(String said) {
    String line = Excerpt.of(said, 2000).replaceAll("[\\p{Cc}\\s]+", " ").strip();
    return Excerpt.of(
        line.replaceAll("://[^/ ]*@", "://").replaceAll("(://[^ ?]*)\\?[^ ]*", "$1"), 500);
  }

  private String advice() {
    return "Check its entry under " + list + " in the server's config.yaml.";
  }

  private Optional<Access> accessTo(Remote remote) {
    return entries.get().stream()
        .filter(access -> access.covers(remote))
        .max(Comparator.comparingInt(access -> access.scope().name().length()));
  }

  private Access sshAccess(Remote remote) {
    return accessTo(remote)
        .orElseThrow(
            () ->
                new RunFailure(
                    "repository_refused", "There is no SSH key for " + remote + ". " + advice()));
  }

  private URIish uriOf(Remote remote) {
    try {
      URIish uri = new URIish(remote.location());
      boolean needsUser = remote.protocol() == Remote.Protocol.SSH && uri.getUser() == null;
      return needsUser ? uri.setUser(sshAccess(remote).username()) : uri;
    } catch (URISyntaxException e) {
      throw new RunFailure("unknown_repository", remote + " is not a repository's URL.", e);
    }
  }
}
