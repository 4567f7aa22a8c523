package dev.cordon.review.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.platform.value.Hmac;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;

/** The two ways in which webhooks are signed, both with HMAC-SHA256. */
public final class Signatures {
  private static final String ENCODED = "whsec_";

  private Signatures() {}

  /** GitHub's and Jira's: {@code sha256=} and the body's code in hex. */
  public static String ofBody(SecretFile secret, byte[] body) {
    return "sha256=" + HexFormat.of().formatHex(Hmac.sha256(secret.text().getBytes(UTF_8), body));
  }

  /** The Standard Webhooks form, which GitLab sends too. It covers an id and a time. */
  public static String standard(SecretFile secret, String id, String timestamp, byte[] body) {
    byte[] head = (id + "." + timestamp + ".").getBytes(UTF_8);
    return "v1," + Base64.getEncoder().encodeToString(Hmac.sha256(keyOf(secret), head, body));
  }

  /** Whether a secret is a Standard Webhooks key, which is never sent as it is. */
  public static boolean isSigningKey(SecretFile secret) {
    return secret.text().startsWith(ENCODED);
  }

  /** Compares in a time that does not depend on where the two differ. */
  public static boolean match(String given, String expected) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  private static byte[] keyOf(SecretFile secret) {
    String text = secret.text();
    if (!text.startsWith(ENCODED)) {
      return text.getBytes(UTF_8);
    }
    String key = text.substring(ENCODED.length());
    if (!key.matches("(?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?")) {
      throw secret.error("starts with whsec_ and does not go on in base64");
    }
    return Base64.getDecoder().decode(key);
  }
}
