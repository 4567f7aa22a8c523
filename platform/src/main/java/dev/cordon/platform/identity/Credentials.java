package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.InstantSource;
import java.util.Optional;

/**
 * The secrets that open this server: the first admin token, the tokens given out since, and the
 * gateway's secret for its nodes.
 */
public final class Credentials {
  private final String adminToken;
  private final String nodeSecret;
  private final Tokens tokens;

  /** Reads {@code token} and {@code node-secret} in a folder, and makes each if it is missing. */
  public Credentials(Path home) throws IOException {
    adminToken = readOrMake(home.resolve("token"));
    nodeSecret = readOrMake(home.resolve("node-secret"));
    tokens = new Tokens(home, InstantSource.system());
  }

  /** Whom a token proves at this moment. One that has expired or was revoked proves nobody. */
  public Optional<Caller> identify(String token) {
    return same(token, adminToken)
        ? Optional.of(Caller.ADMIN)
        : tokens
            .find(token)
            .filter(it -> it.stateAt(tokens.now()) == Token.State.active)
            .map(Token::caller);
  }

  /** Why a token proves nobody. */
  public String objection(String token) {
    return tokens
        .find(token)
        .map(
            known -> "the token is " + known.stateAt(tokens.now()) + "; ask an admin for a new one")
        .orElse("the token is not known");
  }

  public Tokens tokens() {
    return tokens;
  }

  public boolean isGateway(String token) {
    return same(token, nodeSecret);
  }

  /** What the gateway presents to a node. */
  public String nodeSecret() {
    return nodeSecret;
  }

  private static boolean same(String offered, String secret) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  private static String readOrMake(Path file) throws IOException {
    Disk.create(file, (Tokens.newSecret() + "\n").getBytes(UTF_8));
    String secret = Files.readString(file).strip();
    if (secret.length() < 16) {
      throw new IOException(file + " holds no usable secret; delete it to get a new one");
    }
    return secret;
  }
}
