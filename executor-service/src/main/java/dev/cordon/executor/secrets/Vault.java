package dev.cordon.executor.secrets;

import dev.cordon.platform.secret.HeldSecrets;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one run's secrets come from: a provider if the node has one by that name, or else its
 * store.
 */
public final class Vault {
  private static final Logger LOG = LoggerFactory.getLogger(Vault.class);

  private final SecretStore store;
  private final Map<String, Provider> providers;
  private final HeldSecrets held;
  private final RunId run;

  public Vault(SecretStore store, Map<String, Provider> providers, HeldSecrets held, RunId run) {
    this.store = store;
    this.providers = providers;
    this.held = held;
    this.run = run;
  }

  /**
   * The values for a sandbox, by name. Each is on disk before it is used, and one that is missing
   * is a warning.
   */
  public Map<String, String> take(Collection<String> names, Consumer<String> warnings)
      throws IOException, InterruptedException {
    Map<String, String> values = new HashMap<>();
    for (String name : names) {
      Provider provider = providers.get(name);
      Optional<String> value = provider == null ? store.find(name) : mint(provider, name, warnings);
      if (value.isPresent()) {
        held.hold(name, value.get());
        values.put(name, value.get());
      } else if (provider == null) {
        warnings.accept(
            "The secret %s is not on this node. Store it with: cordon secret set %s"
                .formatted(name, name));
      }
    }
    return values;
  }

  /** Revokes what was minted for the run, by this process or by one that crashed. */
  public void revoke() throws IOException, InterruptedException {
    for (String name : held.minted().names()) {
      Provider provider = providers.get(name);
      try {
        if (provider != null) {
          provider.revoke(run, name, held.minted().find(name).orElseThrow());
        }
      } catch (IOException e) {
        LOG.error("The secret {} of run {} was not revoked: {}", name, run, e.getMessage());
      }
      held.minted().remove(name);
    }
  }

  private Optional<String> mint(Provider provider, String name, Consumer<String> warnings)
      throws IOException, InterruptedException {
    String value;
    try {
      value = provider.mint(run, name);
    } catch (IOException e) {
      warnings.accept(
          "The provider of the secret %s gave no value: %s.".formatted(name, e.getMessage()));
      return Optional.empty();
    }
    held.minted().put(name, value);
    return Optional.of(value);
  }
}
