package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Optional;

/** The secrets that open this process. A node has no tokens: only the gateway's secret opens it. */
public final class Credentials {
  private final Optional<Tokens> tokens;
  private final String nodeSecret;

  public Credentials(Optional<Tokens> tokens, String nodeSecret) {
    this.tokens = tokens;
    this.nodeSecret = nodeSecret;
  }

  public boolean takesTokens() {
    return tokens.isPresent();
  }

  public Tokens tokens() {
    return tokens.orElseThrow(() -> new IllegalStateException("a node holds no tokens"));
  }

  public boolean isGateway(String token) {
    return MessageDigest.isEqual(token.getBytes(UTF_8), nodeSecret.getBytes(UTF_8));
  }

  /** What the gateway presents to a node. */
  public String nodeSecret() {
    return nodeSecret;
  }
}
