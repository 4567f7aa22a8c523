package dev.cordon.platform.identity;

import dev.cordon.platform.value.RunId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that is kept of a token. Its secret is not.
 *
 * @param id the start of the secret's SHA-256
 * @param expiresAt none for a token that works until it is revoked
 */
public record Token(
    String id,
    String name,
    List<Role> roles,
    List<String> groups,
    Optional<String> run,
    String createdBy,
    Instant createdAt,
    Optional<Instant> expiresAt,
    Optional<String> revokedBy,
    Optional<Instant> revokedAt) {

  /** Whether a token works. */
  public enum State {
    active,
    expired,
    revoked
  }

  public State stateAt(Instant now) {
    if (revokedAt.isPresent()) {
      return State.revoked;
    }
    return expiresAt.filter(end -> !now.isBefore(end)).isPresent() ? State.expired : State.active;
  }

  Caller caller() {
    return new Caller(name, Set.copyOf(roles), groups, run.map(RunId::new));
  }

  Token revoked(String by, Instant at) {
    return new Token(
        id,
        name,
        roles,
        groups,
        run,
        createdBy,
        createdAt,
        expiresAt,
        Optional.of(by),
        Optional.of(at));
  }
}
