package dev.cordon.platform.identity;

import dev.cordon.schemas.avro.CredentialKind;
import java.time.Instant;
import java.util.Optional;

/**
 * All that is kept of a token, a browser's session or a sign-in link. Its secret is not.
 *
 * @param digest the secret's SHA-256, in hex
 * @param parent the digest of the token that this one ends with
 * @param expiresAt none for a token that works until it is revoked
 */
public record Token(
    String digest,
    CredentialKind kind,
    Caller holder,
    Optional<String> parent,
    String createdBy,
    Instant createdAt,
    Optional<Instant> expiresAt) {
  private static final int ID_LENGTH = 12;

  /** Whether a token works. */
  public enum State {
    active,
    expired,
    revoked
  }

  /** Names the token to people. */
  public String id() {
    return digest.substring(0, ID_LENGTH);
  }

  /** Whether this is a session that the identity provider vouched for, and not a token. */
  public boolean isSingleSignOn() {
    return kind == CredentialKind.session && parent.isEmpty();
  }

  boolean isExpiredAt(Instant now) {
    return expiresAt.filter(end -> !now.isBefore(end)).isPresent();
  }
}
