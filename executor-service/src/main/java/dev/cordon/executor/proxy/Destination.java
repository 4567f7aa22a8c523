package dev.cordon.executor.proxy;

import dev.cordon.platform.network.Target;
import dev.cordon.schemas.avro.NetworkGrant;
import java.util.Optional;

/**
 * Where the proxy connects.
 *
 * @param target whom the certificate must name
 * @param address what is resolved and dialled
 */
public record Destination(Target target, boolean secure, Target address, Reach reach) {
  static Destination of(Target target, boolean secure, NetworkGrant grant) {
    return of(target, secure, grant.getConnectTo(), grant.getPrivateAddresses());
  }

  /** As a rule's {@code connect_to} and {@code private} say. */
  public static Destination of(
      Target target, boolean secure, Optional<String> connectTo, boolean privateAddresses) {
    return connectTo
        .map(
            other -> new Destination(target, secure, Target.parse(other, target.port()), Reach.ANY))
        .orElseGet(
            () ->
                new Destination(
                    target, secure, target, privateAddresses ? Reach.PRIVATE : Reach.PUBLIC));
  }

  /** Whether a secret may go there: over TLS, or to an address that a rule gives. */
  public boolean isFitForSecrets() {
    return secure || reach == Reach.ANY;
  }

  String authority() {
    return target.authority(secure ? 443 : 80);
  }
}
