package dev.cordon.system.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import dev.cordon.review.signin.Attempt;
import dev.cordon.review.signin.Client;
import dev.cordon.review.signin.Provider;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Server;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(Chromium.class)
class SingleSignOnIT {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  @TempDir static Path folder;
  private static MockProvider provider;
  private static Server server;

  /** A browser that the provider has sent back, and that has not arrived yet. */
  private record Return(String cookie, String url) {
    HttpResponse<String> arrive() throws Exception {
      return get(url, cookie);
    }
  }

  @BeforeAll
  static void start() throws IOException, JOSEException {
    provider = new MockProvider();
    server =
        new Server(
            folder.resolve("home"),
            Map.of(
                "CORDON_OIDC_ISSUER", provider.issuer(),
                "CORDON_OIDC_CLIENT_ID", MockProvider.CLIENT,
                "CORDON_OIDC_CLIENT_SECRET", MockProvider.SECRET));
    Files.writeString(
        server.home().resolve("config.yaml"),
        """
        sign_in:
          token_lifetime: 2d
          grants: [{group: Shop Team, roles: [submitter, reviewer], groups: [shop]}]
        """);
  }

  @AfterAll
  static void stop() {
    server.close();
    provider.close();
  }

  @BeforeEach
  void behave() {
    provider.mint = provider::signed;
  }

  @Test
  void aPersonSignsInGetsATokenForTheCommandLineAndIsRevoked(Browser browser) throws Exception {
    Cli ann = new Cli(Map.of("CORDON_HOME", folder.resolve("ann").toString()));
    try (BrowserContext context = browser.newContext()) {
      context.setDefaultTimeout(60_000);
      Page page = context.newPage();
      page.navigate(server.url() + "/runs");
      page.getByText("Continue with single sign-on").click();
      page.getByText("I am Ann").click();
      assertThat(page.locator(".who").innerText()).isEqualTo("ann@example.com");
      assertThat(page.url()).isEqualTo(server.url() + "/runs");

      page.locator("a[href='/token']").click();
      page.getByText("Make a token").click();
      String token = page.locator("#token").inputValue();
      ann.given(token, "login", server.url()).exits(0);
      assertThat(ann.ok("whoami")).contains("ann@example.com", "submitter,reviewer", "shop");

      List<JsonNode> held =
          server
              .api()
              .withToken(token)
              .get("/v1/tokens")
              .json()
              .get("items")
              .valueStream()
              .toList();
      Instant signedIn = Instant.parse(held.get(held.size() - 2).get("created_at").asString());
      assertThat(Instant.parse(held.get(held.size() - 1).get("expires_at").asString()))
          .isEqualTo(signedIn.plus(Duration.ofDays(2)));
      assertThat(get(server.url() + "/token", sessionFrom(token)).statusCode())
          .as("a token renews itself")
          .isEqualTo(409);

      Cli.of(server, folder.resolve("root")).ok("token", "revoke", "ann@example.com");
      assertThat(page.navigate(server.url() + "/runs").status()).isEqualTo(401);
      assertThat(ann.run("whoami").exits(2).err()).contains("revoked");
    }
  }

  @Test
  void eachBadTokenIsRefusedByName() throws Exception {
    long now = Instant.now().getEpochSecond();
    JWK unpublished = new ECKeyGenerator(Curve.P_256).keyID("other").generate();
    JWK publicAsSecret =
        new OctetSequenceKey.Builder(
                provider.key.toPublicJWK().toJSONString().getBytes(StandardCharsets.UTF_8))
            .keyID(provider.key.getKeyID())
            .build();
    Map<String, MockProvider.Mint> bad = new LinkedHashMap<>();
    bad.put("is malformed", claims -> "no.token");
    bad.put("none", claims -> new PlainObject(new Payload(claims)).serialize());
    bad.put("HS256", claims -> MockProvider.signed(claims, publicAsSecret));
    bad.put("does not publish", claims -> MockProvider.signed(claims, unpublished));
    bad.put(
        "signature that does not hold",
        claims ->
            provider
                .signed(Map.of())
                .replaceFirst("\\..*\\.", "." + new Payload(claims).toBase64URL() + "."));
    bad.put("another issuer", with(it -> it.put("iss", provider.issuer() + "/")));
    bad.put("no subject", with(it -> it.remove("sub")));
    bad.put("another audience", with(it -> it.put("aud", "wiki")));
    bad.put("this client alone", with(it -> it.put("aud", List.of(MockProvider.CLIENT, "wiki"))));
    bad.put("azp", with(it -> it.put("azp", "wiki")));
    bad.put("has expired", with(it -> it.put("exp", now - 120)));
    bad.put("no expiry", with(it -> it.remove("exp")));
    bad.put("no time of issue", with(it -> it.remove("iat")));
    bad.put("not valid yet", with(it -> it.put("nbf", now + 3600)));
    bad.put("nonce", with(it -> it.put("nonce", "another")));
    bad.put("s nonce", with(it -> it.remove("nonce")));
    bad.put("not verified", with(it -> it.put("email_verified", false)));
    bad.put("role is granted to ann@example.com", with(it -> it.put("groups", List.of("shop"))));

    for (Map.Entry<String, MockProvider.Mint> each : bad.entrySet()) {
      provider.mint = each.getValue();
      assertRefused(leave(), each.getKey());
    }
  }

  @Test
  void anAnswerCountsOnceAndOnlyInTheBrowserThatAsked() throws Exception {
    Return mine = leave();
    Return theirs = leave();
    String theirCode = theirs.url().replaceFirst(".*code=([^&]+).*", "$1");

    assertRefused(new Return("other=1", mine.url()), "began no sign-in");
    assertRefused(new Return(mine.cookie(), theirs.url()), "state is not of this browser");
    assertRefused(
        new Return(mine.cookie(), mine.url().replaceFirst("code=[^&]+", "code=" + theirCode)),
        "invalid_grant");
    assertRefused(new Return(mine.cookie(), mine.url() + "2"), "answer is from another issuer");
    assertRefused(
        new Return(mine.cookie(), mine.url().replaceFirst("code=[^&]+", "error=access_denied")),
        "access_denied");
    assertThat(mine.arrive().headers().firstValue("Location"))
        .as("not off this site")
        .contains("/");
    assertRefused(mine, "invalid_grant");
  }

  @Test
  void aNewKeyWorksAtOnceAndTheWithdrawnOneDoesNot() throws Exception {
    JWK old = provider.key;
    assertThat(leave().arrive().statusCode()).isEqualTo(303);

    provider.key = new ECKeyGenerator(Curve.P_256).keyID("second").generate();
    assertThat(leave().arrive().statusCode()).isEqualTo(303);
    provider.mint = claims -> MockProvider.signed(claims, old);
    assertRefused(leave(), "does not publish");
  }

  @Test
  void oneReplicaFinishesWhatAnotherBegan() throws Exception {
    Return back = leave();
    Attempt attempt = Attempt.fromCookie(back.cookie().split("=", 2)[1]).orElseThrow();

    assertThat(
            replica(provider.issuer())
                .finish(attempt, MockProvider.fields(URI.create(back.url()).getRawQuery())))
        .containsEntry("email", "Ann@example.com");
    assertThatThrownBy(() -> replica(provider.issuer() + "/").start(attempt))
        .hasMessageContaining("must be exactly that");
  }

  private static Provider replica(String issuer) {
    Map<String, String> settings =
        Map.of(
            "issuer",
            issuer,
            "client-id",
            MockProvider.CLIENT,
            "client-secret",
            MockProvider.SECRET);
    return new Provider(
        Client.read(name -> Optional.ofNullable(settings.get(name)), server.url()).orElseThrow(),
        InstantSource.system());
  }

  private static MockProvider.Mint with(Consumer<Map<String, Object>> change) {
    return claims -> {
      change.accept(claims);
      return provider.signed(claims);
    };
  }

  private static void assertRefused(Return back, String reason) throws Exception {
    HttpResponse<String> answer = back.arrive();
    assertThat(answer.statusCode()).as(reason).isEqualTo(401);
    assertThat(answer.body().lines().filter(line -> line.contains("role=\"alert\"")))
        .singleElement()
        .asString()
        .contains(reason);
    assertThat(answer.headers().allValues("Set-Cookie"))
        .noneMatch(it -> it.startsWith("cordon_session"));
  }

  private static Return leave() throws Exception {
    HttpResponse<String> left = get(server.url() + "/login/oidc?next=//127.0.0.1:1/", "other=1");
    String there =
        left.headers()
            .firstValue("Location")
            .orElseThrow()
            .replace("provider.localhost", "127.0.0.1");
    return new Return(
        cookieOf(left), post(there, "").headers().firstValue("Location").orElseThrow());
  }

  private static String sessionFrom(String token) throws Exception {
    return cookieOf(post(server.url() + "/login", "token=" + token));
  }

  private static String cookieOf(HttpResponse<String> answer) {
    return answer.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
  }

  private static HttpResponse<String> get(String url, String cookie) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url)).header("Cookie", cookie).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static HttpResponse<String> post(String url, String form) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
