package dev.cordon.platform.identity;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tokens that were given out, each in a file named by its secret's digest. The file is read for
 * every request, so a revocation holds at once in every process.
 */
public final class Tokens {
  private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
  private static final int ID_LENGTH = 12;
  private static final String PREFIX = "cordon_";
  private static final String SUFFIX = ".json";

  /** A new token, and the only copy of its secret. */
  public record Issued(Token token, String secret) {}

  private final Path folder;
  private final InstantSource clock;

  public Tokens(Path home, InstantSource clock) throws IOException {
    this.folder = Disk.privateFolder(home.resolve("tokens-v1"));
    this.clock = clock;
  }

  /**
   * Makes a token that proves its holder to be {@code holder}. With no lifetime, it never expires.
   */
  public Issued create(Caller holder, Optional<Duration> lifetime, String by) throws IOException {
    String secret = newSecret();
    Instant now = now();
    Token token =
        new Token(
            Digest.of(secret).hex().substring(0, ID_LENGTH),
            holder.name(),
            holder.roles().stream().sorted().toList(),
            holder.groups(),
            holder.run().map(RunId::value),
            by,
            now,
            lifetime.map(now::plus),
            Optional.empty(),
            Optional.empty());
    Disk.write(fileOf(secret), Json.bytes(token));
    return new Issued(token, secret);
  }

  /** The token that has a secret, whether or not it still works. */
  public Optional<Token> find(String secret) {
    return secret.startsWith(PREFIX) ? read(fileOf(secret)) : Optional.empty();
  }

  /** Every token, the oldest first. */
  public List<Token> all() throws IOException {
    List<Token> tokens = new ArrayList<>();
    for (Path file : files("")) {
      read(file).ifPresent(tokens::add);
    }
    tokens.sort(Comparator.comparing(Token::createdAt).thenComparing(Token::id));
    return tokens;
  }

  /** Ends a token, and returns it as it is then. The first revocation stays on its record. */
  public synchronized Token revoke(Token token, String by) throws IOException {
    Token revoked = token;
    for (Path file : files(token.id())) {
      revoked = read(file).orElse(token);
      if (revoked.revokedAt().isEmpty()) {
        revoked = revoked.revoked(by, now());
        Disk.write(file, Json.bytes(revoked));
      }
    }
    return revoked;
  }

  public Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  static String newSecret() {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    return PREFIX + HexFormat.of().formatHex(random);
  }

  private Path fileOf(String secret) {
    return folder.resolve(Digest.of(secret).hex() + SUFFIX);
  }

  private List<Path> files(String prefix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file ->
                  file.getFileName().toString().startsWith(prefix)
                      && file.toString().endsWith(SUFFIX))
          .toList();
    }
  }

  /** A damaged file opens nothing, and keeps no other token from working. */
  private static Optional<Token> read(Path file) {
    try {
      Token token = Json.MAPPER.readValue(Files.readAllBytes(file), Token.class);
      token.caller(); // Throws if the roles do not go together.
      return Optional.of(token);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException | RuntimeException e) {
      LOG.warn("{} cannot be read, so its token does not work: {}", file, e.getMessage());
      return Optional.empty();
    }
  }
}
