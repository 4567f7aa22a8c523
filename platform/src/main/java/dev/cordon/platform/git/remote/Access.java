package dev.cordon.platform.git.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How to reach the repositories under one URL. It holds the names of files and no secret, so it is
 * safe to print.
 *
 * @param scope a host, an owner on it, or one repository
 * @param token gives the password or token for HTTPS
 * @param caFile the certificates to trust, in place of Java's own
 * @param keyFile the private key for SSH
 * @param knownHostsFile the SSH host keys to trust
 */
public record Access(
    Remote scope,
    String username,
    Optional<Supplier<String>> token,
    Optional<Path> caFile,
    Optional<Path> keyFile,
    Optional<Path> knownHostsFile) {

  /** Whether a place lies in the scope: the same protocol, host and port, and whole path parts. */
  boolean covers(Remote place) {
    String within = scope.name();
    String path = place.path();
    return scope.isOnHostOf(place)
        && (within.isEmpty()
            || (path + "/").startsWith(within + "/")
            || (path + "/").startsWith(within + ".git/"));
  }

  /** The value of the {@code Authorization} header. */
  Optional<String> authorization() {
    return token
        .map(secret -> username + ":" + secret.get())
        .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
  }

  /** The file is read each time, so it can change. */
  static Supplier<String> tokenIn(Path file) {
    return () -> new String(read(file), UTF_8).strip();
  }

  static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new RunFailure(
          "bad_config", "config.yaml names " + file + ", which cannot be read.", e);
    }
  }
}
