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
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A file of signing keys, the oldest first. A private key never leaves it. */
public final class Keyring {
  private static final int VERSION = 1;

  private record Stored(int version, List<Pair> keys) {}

  /** A key pair in base64: PKCS #8 and X.509. A retired one may have lost its private half. */
  private record Pair(Instant createdAt, Optional<String> privateKey, String publicKey) {}

  /** One key, with its private half unless that has been destroyed. */
  public record Key(PublicKey publicKey, Optional<SigningKey> signer) {}

  private final Path file;
  private final boolean given;
  private List<Pair> pairs = List.of();
  private List<Key> keys = List.of();

  private Keyring(Path file, boolean given) throws IOException {
    this.file = file;
    this.given = given;
    reload();
  }

  /** The file of a process that has no replicas, which is made if it is missing. */
  public static Keyring own(Path file, Instant now) throws IOException {
    if (!Files.exists(file)) {
      create(file, List.of(), now);
    }
    return new Keyring(file, false);
  }

  /** The operator's file. Replicas that each made a key could not check each other's work. */
  public static Keyring given(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException(
          "there is no signing key at %s; make one with 'cordon evidence keygen FILE', and give every replica the same file"
              .formatted(file));
    }
    return new Keyring(file, true);
  }

  /**
   * Makes a file with one new key, and says false if there is a file already.
   *
   * @param earlier keys whose private halves are lost, the newest first
   */
  public static boolean create(Path file, List<PublicKey> earlier, Instant now) throws IOException {
    List<Pair> pairs = new ArrayList<>(List.of(newPair(now)));
    earlier.forEach(
        key ->
            pairs.add(0, new Pair(key.createdAt().orElse(now), Optional.empty(), key.encoded())));
    return Disk.create(file, Json.bytes(new Stored(VERSION, pairs)));
  }

  /** Whether the file is the operator's, so that the service must not write it. */
  public boolean isGiven() {
    return given;
  }

  public synchronized List<Key> keys() {
    return keys;
  }

  public synchronized void addKey(Instant now) throws IOException {
    write(Stream.concat(pairs.stream(), Stream.of(newPair(now))).toList());
  }

  /** Destroys the private halves of the keys that have these ids. */
  public synchronized void destroy(Collection<String> ids) throws IOException {
    write(
        pairs.stream()
            .map(
                pair ->
                    ids.contains(publicKeyOf(pair).id())
                        ? new Pair(pair.createdAt(), Optional.empty(), pair.publicKey())
                        : pair)
            .toList());
  }

  public synchronized void reload() throws IOException {
    try {
      JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(file));
      int version = json.required("version").asInt();
      if (version != VERSION) {
        throw new IOException(file + " is of version " + version + "; use a newer Cordon");
      }
      Stored stored = Json.MAPPER.treeToValue(json, Stored.class);
      List<Key> read = new ArrayList<>();
      for (Pair pair : stored.keys()) {
        read.add(keyOf(pair));
      }
      if (read.get(read.size() - 1).signer().isEmpty()) {
        throw new GeneralSecurityException("the newest key has no private half");
      }
      pairs = stored.keys();
      keys = List.copyOf(read);
    } catch (GeneralSecurityException | RuntimeException e) {
      // The cause may quote the file, which holds the private key.
      throw new IOException(file + " holds no usable signing key; restore it from a backup");
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }

  private void write(List<Pair> next) throws IOException {
    Disk.write(file, Json.bytes(new Stored(VERSION, next)));
    reload();
  }

  private static PublicKey publicKeyOf(Pair pair) {
    return new PublicKey(pair.publicKey(), Optional.of(pair.createdAt()), Optional.empty());
  }

  private static Key keyOf(Pair pair) throws GeneralSecurityException {
    PublicKey key = publicKeyOf(pair);
    if (pair.privateKey().isEmpty()) {
      return new Key(key, Optional.empty());
    }
    PKCS8EncodedKeySpec secret =
        new PKCS8EncodedKeySpec(Base64.getDecoder().decode(pair.privateKey().get()));
    return new Key(
        key,
        Optional.of(
            new SigningKey(
                KeyFactory.getInstance(PublicKey.ALGORITHM).generatePrivate(secret), key.id())));
  }

  private static Pair newPair(Instant now) {
    try {
      KeyPair pair = KeyPairGenerator.getInstance(PublicKey.ALGORITHM).generateKeyPair();
      Base64.Encoder base64 = Base64.getEncoder();
      return new Pair(
          now.truncatedTo(ChronoUnit.MILLIS),
          Optional.of(base64.encodeToString(pair.getPrivate().getEncoded())),
          base64.encodeToString(pair.getPublic().getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime since 15 has Ed25519", e);
    }
  }
}
