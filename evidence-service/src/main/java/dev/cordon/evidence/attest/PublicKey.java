package dev.cordon.evidence.attest;

import dev.cordon.platform.value.Digest;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;

/**
 * A key that checks signatures, and the time in which it made them, where that is known.
 *
 * @param encoded the key's X.509 encoding, in base64
 */
public record PublicKey(String encoded, Optional<Instant> createdAt, Optional<Instant> retiredAt) {
  static final String ALGORITHM = "Ed25519";

  public PublicKey {
    decode(encoded);
  }

  /** The SHA-256 of the X.509 encoding. */
  public String id() {
    return Digest.of(Base64.getDecoder().decode(encoded)).toString();
  }

  public String pem() {
    return "-----BEGIN PUBLIC KEY-----\n" + encoded + "\n-----END PUBLIC KEY-----\n";
  }

  boolean verifies(byte[] message, byte[] signed) {
    try {
      Signature signature = Signature.getInstance(ALGORITHM);
      signature.initVerify(decode(encoded));
      signature.update(message);
      return signature.verify(signed);
    } catch (GeneralSecurityException malformed) {
      return false;
    }
  }

  private static java.security.PublicKey decode(String encoded) {
    try {
      return KeyFactory.getInstance(ALGORITHM)
          .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(encoded)));
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("it is not an Ed25519 key", e);
    }
  }
}
