package dev.cordon.review.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.identity.Secrets;
import dev.cordon.platform.value.Digest;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;

/**
 * One try at signing in. Its state, nonce and PKCE verifier all follow from a secret in the
 * browser's cookie, so any replica can finish it, and only for the browser that began it.
 *
 * @param next the page to go to afterwards
 */
public record Attempt(String secret, String next) {
  public static Attempt begin(String next) {
    return new Attempt(Secrets.make(), next);
  }

  public static Optional<Attempt> fromCookie(String value) {
    String[] parts = value.split("\\.", -1);
    if (parts.length != 2 || !Secrets.hasOurShape(parts[0])) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new Attempt(parts[0], new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8)));
    } catch (IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  public String cookie() {
    return secret + "." + encode(next.getBytes(UTF_8));
  }

  public boolean hasState(String offered) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), state().getBytes(UTF_8));
  }

  String state() {
    return hash("state " + secret);
  }

  String nonce() {
    return hash("nonce " + secret);
  }

  String verifier() {
    return hash("verifier " + secret);
  }

  /** By the method S256 of RFC 7636. */
  String challenge() {
    return hash(verifier());
  }

  private static String hash(String text) {
    return encode(Digest.of(text).bytes());
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
