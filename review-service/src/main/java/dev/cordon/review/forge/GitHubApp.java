package dev.cordon.review.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.platform.json.Json;
import dev.cordon.review.rest.Endpoint;
import dev.cordon.review.rest.Rest;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Logs in as a GitHub App. Each token is good for one repository and about an hour. */
final class GitHubApp {
  private static final Duration MARGIN = Duration.ofMinutes(10);
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (RSA )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");

  /** Version 0 and the algorithm rsaEncryption, in DER. */
  private static final String RSA_KEY_INFO = "020100300d06092a864886f70d0101010500";

  private record Minted(String token, Instant expires) {}

  private final String id;
  private final SecretFile keyFile;
  private final InstantSource clock;
  private final Rest api;
  private final Map<String, Minted> tokens = new ConcurrentHashMap<>();

  GitHubApp(Endpoint endpoint, String root, String id, SecretFile keyFile, InstantSource clock) {
    this.id = id;
    this.keyFile = keyFile;
    this.clock = clock;
    this.api = new Rest(endpoint, root, () -> GitHubProject.headers(assertion()));
  }

  String tokenFor(String project) throws IOException, InterruptedException {
    Minted minted = tokens.get(project);
    if (minted == null || clock.instant().plus(MARGIN).isAfter(minted.expires())) {
      long installation = api.get("/repos/" + project + "/installation").path("id").asLong(0);
      JsonNode answer =
          api.post(
              "/app/installations/" + installation + "/access_tokens",
              Map.of("repositories", List.of(project.substring(project.indexOf('/') + 1))));
      minted = new Minted(Rest.text(answer, "/token"), Pull.time(answer, "/expires_at"));
      tokens.put(project, minted);
    }
    return minted.token();
  }

  /** A JSON Web Token. It is dated a minute back, in case the clocks differ. */
  private String assertion() {
    long now = clock.instant().getEpochSecond();
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    Object issuer = id.matches("\\d{1,18}") ? Long.valueOf(id) : id;
    String signed =
        base64.encodeToString(Json.bytes(Map.of("alg", "RS256", "typ", "JWT")))
            + "."
            + base64.encodeToString(
                Json.bytes(Map.of("iat", now - 60, "exp", now + 480, "iss", issuer)));
    try {
      Signature rsa = Signature.getInstance("SHA256withRSA");
      rsa.initSign(key());
      rsa.update(signed.getBytes(UTF_8));
      return signed + "." + base64.encodeToString(rsa.sign());
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw keyFile.error("does not hold an RSA private key in PEM, with no passphrase");
    }
  }

  /** GitHub gives out PKCS #1, which Java reads only inside the envelope of PKCS #8. */
  private PrivateKey key() throws GeneralSecurityException {
    Matcher pem = PEM.matcher(keyFile.text());
    if (!pem.find()) {
      throw new GeneralSecurityException("no key");
    }
    byte[] der = Base64.getMimeDecoder().decode(pem.group(2));
    if (pem.group(1) != null) {
      HexFormat hex = HexFormat.of();
      der = hex.parseHex(element("30", RSA_KEY_INFO + element("04", hex.formatHex(der))));
    }
    return KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(der));
  }

  private static String element(String tag, String hex) {
    return "%s82%04x%s".formatted(tag, hex.length() / 2, hex);
  }
}
