package dev.cordon.review.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.JWKSet;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The authorization code flow with one provider. Its keys are fetched for each sign-in, after it
 * has taken the code: so a new key works at once, a withdrawn one does not, and no stranger can
 * cause a fetch.
 */
public final class Provider {
  private static final Duration DISCOVERY_LIFE = Duration.ofMinutes(5);

  private record Discovery(
      URI authorization, URI token, URI keys, boolean wantsSecretInBody, Instant at) {}

  private final Client client;
  private final ProviderLine line;
  private final InstantSource clock;
  private volatile @Nullable Discovery discovery;

  public Provider(Client client, InstantSource clock) {
    this.client = client;
    this.line = new ProviderLine(client);
    this.clock = clock;
  }

  /** Where to send the browser. */
  public String start(Attempt attempt) throws IOException, InterruptedException {
    URI endpoint = discover().authorization();
    return endpoint
        + (endpoint.getRawQuery() == null ? "?" : "&")
        + form(
            Map.of(
                "response_type", "code",
                "client_id", client.id(),
                "redirect_uri", client.redirectUri(),
                "scope", client.scopes(),
                "state", attempt.state(),
                "nonce", attempt.nonce(),
                "code_challenge", attempt.challenge(),
                "code_challenge_method", "S256"));
  }

  /**
   * The proven claims of the person who came back.
   *
   * @param answer the parameters that the provider sent the browser back with
   */
  public Map<String, Object> finish(Attempt attempt, Map<String, String> answer)
      throws IOException, InterruptedException {
    if (!attempt.hasState(answer.getOrDefault("state", ""))) {
      throw new SignInRefused("the answer's state is not of this browser's sign-in; try again");
    }
    if (!answer.getOrDefault("iss", client.issuer()).equals(client.issuer())) {
      throw new SignInRefused("the answer is from another issuer");
    }
    String code = answer.get("code");
    if (code == null) {
      throw new SignInRefused(
          "the provider answered " + InputError.quote(answer.getOrDefault("error", "")));
    }
    Discovery found = discover();
    String token = exchange(found, attempt, code);
    try {
      JWKSet keys = JWKSet.parse(get(found.keys()).toString());
      return IdTokens.verify(token, keys, client, attempt.nonce(), clock.instant());
    } catch (ParseException e) {
      throw new IOException("the identity provider's keys cannot be read", e);
    }
  }

  private String exchange(Discovery found, Attempt attempt, String code)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(found.token())
            .header("Content-Type", "application/x-www-form-urlencoded");
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("grant_type", "authorization_code");
    fields.put("code", code);
    fields.put("redirect_uri", client.redirectUri());
    fields.put("code_verifier", attempt.verifier());
    if (client.secret().isEmpty() || found.wantsSecretInBody()) {
      fields.put("client_id", client.id());
      client.secret().ifPresent(secret -> fields.put("client_secret", secret));
    } else {
      String login = encode(client.id()) + ":" + encode(client.secret().get());
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    ProviderLine.Answer answer =
        line.send(request.POST(HttpRequest.BodyPublishers.ofString(form(fields))));
    if (answer.status() != 200) {
      throw new SignInRefused(
          "the provider did not take the code: " + InputError.quote(text(answer.body(), "error")));
    }
    return text(answer.body(), "id_token");
  }

  private Discovery discover() throws IOException, InterruptedException {
    Discovery known = discovery;
    if (known != null && clock.instant().isBefore(known.at().plus(DISCOVERY_LIFE))) {
      return known;
    }
    JsonNode document =
        get(
            URI.create(
                client.issuer().replaceFirst("/$", "") + "/.well-known/openid-configuration"));
    if (!text(document, "issuer").equals(client.issuer())) {
      throw new IOException(
          "the identity provider calls itself %s, and cordon.oidc.issuer must be exactly that"
              .formatted(InputError.quote(text(document, "issuer"))));
    }
    List<String> methods =
        document
            .path("token_endpoint_auth_methods_supported")
            .valueStream()
            .filter(JsonNode::isString)
            .map(JsonNode::asString)
            .toList();
    Discovery found =
        new Discovery(
            endpoint(document, "authorization_endpoint"),
            endpoint(document, "token_endpoint"),
            endpoint(document, "jwks_uri"),
            methods.contains("client_secret_post") && !methods.contains("client_secret_basic"),
            clock.instant());
    discovery = found;
    return found;
  }

  private JsonNode get(URI url) throws IOException, InterruptedException {
    ProviderLine.Answer answer = line.send(HttpRequest.newBuilder(url));
    if (answer.status() != 200) {
      throw new IOException("the identity provider answered " + answer.status() + " at " + url);
    }
    return answer.body();
  }

  private static URI endpoint(JsonNode document, String name) throws IOException {
    return Client.safeUrl(text(document, name))
        .orElseThrow(() -> new IOException("the identity provider's " + name + " is not HTTPS"));
  }

  private static String text(JsonNode object, String name) {
    return object.path(name).isString() ? object.path(name).asString() : "";
  }

  private static String form(Map<String, String> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + encode(field.getValue()))
        .collect(Collectors.joining("&"));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
