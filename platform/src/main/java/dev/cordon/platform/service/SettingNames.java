package dev.cordon.platform.service;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import java.util.List;
import java.util.Optional;

/** The names of all settings. A misspelt one would leave its default in force, unnoticed. */
final class SettingNames {
  static final List<String> PLAIN =
      List.of(
          """
          address admin-token blobs capacity database database-password database-user disk-reserve
          evidence-key failover home kafka kafka-config log-format metrics-port node node-ca
          node-secret node-timeout oidc.ca oidc.client-id oidc.client-secret oidc.issuer oidc.scopes
          partitions port preview-port preview-url process public-url s3.access-key s3.ca
          s3.endpoint s3.region s3.secret-key schema-registry shutdown-delay shutdown-grace
          trusted-proxies"""
              .split("\\s+", -1));

  /** What follows these is checked by whoever reads them. */
  static final List<String> PREFIXES = List.of("limits.", "nodes.", "node-secrets.");

  private SettingNames() {}

  /** What is wrong with a name, if anything. */
  static Optional<String> objection(String name) {
    return PLAIN.contains(name) || PREFIXES.stream().anyMatch(name::startsWith)
        ? Optional.empty()
        : Optional.of(
            "there is no setting " + InputError.quote(name) + "; " + Spelling.advice(name, PLAIN));
  }
}
