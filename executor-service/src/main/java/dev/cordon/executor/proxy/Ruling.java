package dev.cordon.executor.proxy;

import dev.cordon.schemas.avro.NetworkGrant;
import java.util.Optional;

/**
 * The end of one question to the policy service, and to a person if it asked one.
 *
 * @param grant present only if the action was let through
 * @param lasting false when nobody answered, so that asking again may do better
 */
public record Ruling(
    String action,
    String rule,
    String reason,
    Optional<NetworkGrant> grant,
    Optional<String> approver,
    boolean lasting) {
  /** The grant of a ruling that {@link Gatekeeper} returned. */
  public NetworkGrant granted() {
    return grant.orElseThrow();
  }

  Ruling orRefuse() throws Refused {
    if (grant.isEmpty()) {
      throw new Refused(rule, reason, action);
    }
    return this;
  }
}
