package dev.cordon.platform.git;

import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.net.URISyntaxException;
import org.eclipse.jgit.errors.NoRemoteRepositoryException;
import org.eclipse.jgit.errors.NotSupportedException;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.URIish;

/** Connects to remote repositories, and names what goes wrong. */
public final class Transports {
  /** Reaches only repositories that ask for no credential. */
  public static final Transports ANONYMOUS = new Transports();

  private static final int TIMEOUT_SECONDS = 120;

  private Transports() {}

  Transport open(Repository local, Remote remote) throws IOException {
    try {
      Transport transport = Transport.open(local, new URIish(remote.location()));
      transport.setTimeout(TIMEOUT_SECONDS);
      transport.setTagOpt(TagOpt.AUTO_FOLLOW);
      transport.setFetchThin(false);
      return transport;
    } catch (URISyntaxException | NotSupportedException e) {
      throw new RunFailure("unknown_repository", remote + " is not a repository's URL.", e);
    }
  }

  static RunFailure explain(Remote remote, IOException e) {
    return new RunFailure(
        e instanceof NoRemoteRepositoryException ? "unknown_repository" : "repository_unreachable",
        "Could not reach " + remote + ": " + brief(String.valueOf(e.getMessage())));
  }

  /** What a server said, as one short line. */
  static String brief(String said) {
    String line = said.replaceAll("[\\p{Cc}\\s]+", " ").strip();
    return line.length() > 500 ? line.substring(0, 500) + "…" : line;
  }
}
