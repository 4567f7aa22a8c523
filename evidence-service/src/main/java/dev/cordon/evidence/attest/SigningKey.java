package dev.cordon.evidence.attest;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.List;

/** The key that signs attestations. It is made at the first start, and never leaves its file. */
public final class SigningKey {
  private static final String ALGORITHM = "Ed25519";
  private static final int VERSION = 1;

  /** The file. The last key signs. */
  private record Stored(int version, List<Pair> keys) {}

  /** A key pair in base64: PKCS #8 and X.509. */
  private record Pair(Instant createdAt, String privateKey, String publicKey) {}

  private final PrivateKey privateKey;
  private final byte[] publicKey;

  private SigningKey(PrivateKey privateKey, byte[] publicKey) {
    this.privateKey = privateKey;
    this.publicKey = publicKey;
  }

  public static SigningKey loadOrMake(Path file, Instant now) throws IOException {
    try {
      if (!Files.exists(file)) {
        Disk.create(file, Json.bytes(new Stored(VERSION, List.of(newPair(now)))));
      }
      Stored stored = Json.MAPPER.readValue(Files.readAllBytes(file), Stored.class);
      if (stored.version() != VERSION) {
        throw new IOException(file + " is of version " + stored.version() + "; use a newer Cordon");
      }
      Pair pair = stored.keys().get(stored.keys().size() - 1);
      Base64.Decoder base64 = Base64.getDecoder();
      return new SigningKey(
          KeyFactory.getInstance(ALGORITHM)
              .generatePrivate(new PKCS8EncodedKeySpec(base64.decode(pair.privateKey()))),
          base64.decode(pair.publicKey()));
    } catch (GeneralSecurityException | RuntimeException e) {
      // The cause may quote the file, which holds the private key.
      throw new IOException(file + " holds no usable signing key; restore it from a backup");
    }
  }

  /** The SHA-256 of the public key's X.509 encoding. */
  public String id() {
    return Digest.of(publicKey).toString();
  }

  public String publicPem() {
    return "-----BEGIN PUBLIC KEY-----\n"
        + Base64.getEncoder().encodeToString(publicKey)
        + "\n-----END PUBLIC KEY-----\n";
  }

  byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(ALGORITHM);
      signature.initSign(privateKey);
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime since 15 has " + ALGORITHM, e);
    }
  }

  private static Pair newPair(Instant now) throws GeneralSecurityException {
    KeyPair pair = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
    Base64.Encoder base64 = Base64.getEncoder();
    return new Pair(
        now,
        base64.encodeToString(pair.getPrivate().getEncoded()),
        base64.encodeToString(pair.getPublic().getEncoded()));
  }
}
