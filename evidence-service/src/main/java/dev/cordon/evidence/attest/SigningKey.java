package dev.cordon.evidence.attest;

import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;

/** A private key, which signs attestations and the index. */
public final class SigningKey {
  private final PrivateKey privateKey;
  private final String id;

  SigningKey(PrivateKey privateKey, String id) {
    this.privateKey = privateKey;
    this.id = id;
  }

  /** Its public key's id. */
  public String id() {
    return id;
  }

  byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(PublicKey.ALGORITHM);
      signature.initSign(privateKey);
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime since 15 has Ed25519", e);
    }
  }
}
