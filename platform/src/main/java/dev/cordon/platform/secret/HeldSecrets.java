package dev.cordon.platform.secret;

import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Every value that a run has used, kept until its clean-up: a value that was since changed or
 * revoked may still be in its files.
 */
public final class HeldSecrets {
  /** The name of each key that a run's driver gave it, in a file, a variable or a URL. */
  public static final String GIVEN = "GIVEN_KEY";

  private final Path folder;

  public HeldSecrets(NodeDisk disk, RunId run) {
    folder = disk.egress(run).resolve("secrets-v1");
  }

  /** Notes a value before it is used. */
  public void hold(String name, String value) throws IOException {
    new SecretStore(folder.resolve("held").resolve(Digest.of(value).hex())).put(name, value);
  }

  public boolean holds(String value) throws IOException {
    return !new SecretStore(folder.resolve("held").resolve(Digest.of(value).hex()))
        .names()
        .isEmpty();
  }

  /** How many values are held. */
  public long count() throws IOException {
    if (!Files.isDirectory(folder.resolve("held"))) {
      return 0;
    }
    try (Stream<Path> values = Files.list(folder.resolve("held"))) {
      return values.count();
    }
  }

  /** Those of them that were minted, and are not revoked yet. */
  public SecretStore minted() {
    return new SecretStore(folder.resolve("minted"));
  }

  /** Finds every value that was held. */
  public Masker masker() throws IOException {
    Map<String, String> names = new HashMap<>();
    if (Files.isDirectory(folder.resolve("held"))) {
      try (Stream<Path> values = Files.list(folder.resolve("held"))) {
        for (SecretStore store : values.map(SecretStore::new).toList()) {
          for (String name : store.names()) {
            store.find(name).ifPresent(value -> names.putIfAbsent(value, name));
          }
        }
      }
    }
    return Masker.of(names);
  }
}
