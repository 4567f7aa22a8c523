package dev.cordon.evidence.attest;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * The key that signs, and the public halves of those that did. The first is made at the first
 * start, and a private key never leaves its file.
 */
public final class Keyring {
  private static final int VERSION = 1;

  /** The file. The last key signs, and each was retired when the next was made. */
  private record Stored(int version, List<Pair> keys) {}

  /** A key pair in base64: PKCS #8 and X.509. A retired one has lost its private half. */
  private record Pair(Instant createdAt, Optional<String> privateKey, String publicKey) {}

  /** The key that signs, and a time at which it did so. */
  public record Pen(SigningKey key, Instant now) {}

  private final Path file;
  private final InstantSource clock;
  private List<Pair> pairs;
  private List<PublicKey> publicKeys;
  private SigningKey current;

  public Keyring(Path file, InstantSource clock) throws IOException {
    this.file = file;
    this.clock = clock;
    if (!Files.exists(file)) {
      Disk.create(file, Json.bytes(new Stored(VERSION, List.of(newPair()))));
    }
    load();
  }

  /** The time is never after the key's retirement, even while it is being rotated. */
  public synchronized Pen pen() {
    return new Pen(current, now());
  }

  /** Every key, the newest first. */
  public synchronized List<PublicKey> publicKeys() {
    return publicKeys;
  }

  /** Makes a new key, and destroys the private half of the old one. */
  public synchronized void rotate() throws IOException {
    List<Pair> next = new ArrayList<>();
    pairs.forEach(old -> next.add(new Pair(old.createdAt(), Optional.empty(), old.publicKey())));
    next.add(newPair());
    Disk.write(file, Json.bytes(new Stored(VERSION, next)));
    load();
  }

  private synchronized void load() throws IOException {
    try {
      Stored stored = Json.MAPPER.readValue(Files.readAllBytes(file), Stored.class);
      if (stored.version() != VERSION) {
        throw new IOException(file + " is of version " + stored.version() + "; use a newer Cordon");
      }
      pairs = stored.keys();
      List<PublicKey> keys = new ArrayList<>();
      Optional<Instant> retired = Optional.empty();
      for (int i = pairs.size() - 1; i >= 0; i--) {
        Optional<Instant> created = Optional.of(pairs.get(i).createdAt());
        keys.add(new PublicKey(pairs.get(i).publicKey(), created, retired));
        retired = created;
      }
      publicKeys = List.copyOf(keys);
      byte[] secret =
          Base64.getDecoder().decode(pairs.get(pairs.size() - 1).privateKey().orElseThrow());
      current =
          new SigningKey(
              KeyFactory.getInstance(PublicKey.ALGORITHM)
                  .generatePrivate(new PKCS8EncodedKeySpec(secret)),
              keys.get(0).id());
    } catch (GeneralSecurityException | RuntimeException e) {
      // The cause may quote the file, which holds the private key.
      throw new IOException(file + " holds no usable signing key; restore it from a backup");
    }
  }

  private Pair newPair() {
    try {
      KeyPair pair = KeyPairGenerator.getInstance(PublicKey.ALGORITHM).generateKeyPair();
      Base64.Encoder base64 = Base64.getEncoder();
      return new Pair(
          now(),
          Optional.of(base64.encodeToString(pair.getPrivate().getEncoded())),
          base64.encodeToString(pair.getPublic().getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime since 15 has Ed25519", e);
    }
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }
}
