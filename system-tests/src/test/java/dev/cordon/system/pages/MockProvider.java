package dev.cordon.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An OpenID provider for one client, after OpenID Connect Core 3.1, Discovery 4, RFC 6749 and RFC
 * 7636. Its sign-in page is on another site than Cordon, as a real one is.
 */
final class MockProvider implements AutoCloseable {
  static final String CLIENT = "cordon";
  static final String SECRET = "a secret: +/%";

  /** Turns the claims that are due into an ID token. */
  @FunctionalInterface
  interface Mint {
    String token(Map<String, Object> claims) throws JOSEException;
  }

  volatile JWK key = new RSAKeyGenerator(2048).keyID("first").generate();
  volatile Mint mint = this::signed;

  private final HttpServer http;
  private final Map<String, Map<String, String>> requestsByCode = new ConcurrentHashMap<>();

  MockProvider() throws IOException, JOSEException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/realm/.well-known/openid-configuration", this::describe);
    http.createContext("/keys", it -> json(it, 200, new JWKSet(key).toJSONObject(true)));
    http.createContext("/authorize", this::authorize);
    http.createContext("/token", this::exchange);
    http.start();
  }

  String issuer() {
    return url("127.0.0.1", "/realm");
  }

  String signed(Map<String, Object> claims) throws JOSEException {
    return signed(claims, key);
  }

  static String signed(Map<String, Object> claims, JWK key) throws JOSEException {
    JWSAlgorithm algorithm =
        key.getKeyType().equals(KeyType.RSA)
            ? JWSAlgorithm.RS256
            : key.getKeyType().equals(KeyType.EC) ? JWSAlgorithm.ES256 : JWSAlgorithm.HS256;
    JWSSigner signer = new DefaultJWSSignerFactory().createJWSSigner(key, algorithm);
    JWSObject token =
        new JWSObject(
            new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), new Payload(claims));
    token.sign(signer);
    return token.serialize();
  }

  static Map<String, String> fields(String form) {
    Map<String, String> fields = new HashMap<>();
    for (String field : form.split("&", -1)) {
      String[] halves = field.split("=", 2);
      fields.put(halves[0], URLDecoder.decode(halves[1], UTF_8));
    }
    return fields;
  }

  @Override
  public void close() {
    http.stop(0);
  }

  private void describe(HttpExchange exchange) throws IOException {
    json(
        exchange,
        200,
        Map.of(
            "issuer", issuer(),
            "authorization_endpoint", url("provider.localhost", "/authorize?tenant=one"),
            "token_endpoint", url("127.0.0.1", "/token"),
            "jwks_uri", url("127.0.0.1", "/keys"),
            "response_types_supported", List.of("code"),
            "subject_types_supported", List.of("public"),
            "id_token_signing_alg_values_supported", List.of("RS256", "ES256")));
  }

  private void authorize(HttpExchange exchange) throws IOException {
    Map<String, String> request = fields(exchange.getRequestURI().getRawQuery());
    Map<String, String> due =
        Map.of(
            "tenant",
            "one",
            "response_type",
            "code",
            "client_id",
            CLIENT,
            "code_challenge_method",
            "S256");
    if (!request.entrySet().containsAll(due.entrySet())
        || !List.of(request.get("scope").split(" ", -1)).contains("openid")) {
      json(exchange, 400, Map.of("error", "invalid_request"));
    } else if (exchange.getRequestMethod().equals("GET")) {
      answer(
          exchange,
          200,
          "text/html",
          "<form method=post><button>I am Ann</button></form>".getBytes(UTF_8));
    } else {
      String code = UUID.randomUUID().toString();
      requestsByCode.put(code, request);
      exchange
          .getResponseHeaders()
          .set(
              "Location",
              "%s?code=%s&state=%s&iss=%s"
                  .formatted(
                      request.get("redirect_uri"),
                      code,
                      request.get("state"),
                      URLEncoder.encode(issuer(), UTF_8)));
      answer(exchange, 303, "text/plain", new byte[1]);
    }
  }

  private void exchange(HttpExchange exchange) throws IOException {
    Map<String, String> form = fields(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    String login = CLIENT + ":" + URLEncoder.encode(SECRET, UTF_8);
    if (!("Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
        .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      json(exchange, 401, Map.of("error", "invalid_client"));
      return;
    }
    Map<String, String> request = requestsByCode.remove(form.get("code"));
    String challenge =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(Digest.of(form.get("code_verifier")).bytes());
    if (request == null
        || !form.get("grant_type").equals("authorization_code")
        || !form.get("code_verifier").matches("[\\w.~-]{43,128}")
        || !challenge.equals(request.get("code_challenge"))
        || !Objects.equals(form.get("redirect_uri"), request.get("redirect_uri"))) {
      json(exchange, 400, Map.of("error", "invalid_grant"));
      return;
    }
    long now = Instant.now().getEpochSecond();
    Map<String, Object> claims =
        new HashMap<>(
            Map.of(
                "iss",
                issuer(),
                "sub",
                "1234",
                "aud",
                CLIENT,
                "iat",
                now,
                "exp",
                now + 300,
                "nonce",
                request.get("nonce"),
                "email",
                "Ann@example.com",
                "email_verified",
                true,
                "groups",
                List.of("Shop Team")));
    try {
      json(
          exchange,
          200,
          Map.of("access_token", "unused", "token_type", "Bearer", "id_token", mint.token(claims)));
    } catch (JOSEException e) {
      throw new IOException(e);
    }
  }

  private String url(String host, String path) {
    return "http://" + host + ":" + http.getAddress().getPort() + path;
  }

  private static void json(HttpExchange exchange, int status, Object body) throws IOException {
    answer(exchange, status, "application/json", Json.bytes(body));
  }

  private static void answer(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
