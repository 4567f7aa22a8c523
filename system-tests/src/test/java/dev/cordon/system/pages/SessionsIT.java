package dev.cordon.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** What a cookie opens, and what the pages answer to requests that their own forms never make. */
@ExtendWith(SharedServer.class)
class SessionsIT {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final Server server;
  private final Api api;

  SessionsIT(Server server) {
    this.server = server;
    this.api = server.api();
  }

  @Test
  void anAnswerNeedsTheSessionsOwnFormAReviewerAndTheDigest() throws Exception {
    String run = api.submit(Tasks.of("commands", "date"));
    JsonNode approval = api.pending(run);
    String path = "/approvals/" + approval.get("id").asString();
    String answer = "decision=approve&digest=" + approval.get("digest").asString();
    String cookie = signIn(Reviewer.token(api, "lin", "reviewer"));
    String auditor = signIn(Reviewer.token(api, "sam", "auditor"));
    String csrf = csrfOf(cookie);

    assertThat(send(path, answer).statusCode()).isEqualTo(401);
    assertThat(send(path, answer, "Cookie", cookie).statusCode()).isEqualTo(403);
    assertThat(send(path, answer + csrfOf(auditor), "Cookie", cookie).statusCode()).isEqualTo(403);
    assertThat(send(path, answer + csrfOf(auditor), "Cookie", auditor).body())
        .contains("it takes a reviewer");
    assertThat(send(path, answer + csrf, "Cookie", cookie, "Sec-Fetch-Site", "same-site").body())
        .contains("another site");
    assertThat(send(path, answer + csrf, "Cookie", cookie, "Origin", "http://127.0.0.1:1").body())
        .contains("another site");
    assertThat(send(path, answer + "0" + csrf, "Cookie", cookie).statusCode()).isEqualTo(409);
    assertThat(send(path, "decision=maybe" + csrf, "Cookie", cookie).statusCode()).isEqualTo(400);
    assertThat(api.pending(run).get("id")).isEqualTo(approval.get("id"));

    assertThat(send(path, answer + csrf, "Cookie", cookie).statusCode()).isEqualTo(303);
    api.awaitClosed(run, "unchanged");
    assertThat(send("/v1/evidence/" + run + "/bundle", "", "Cookie", cookie).statusCode())
        .isEqualTo(200);
  }

  @Test
  void aSessionOpensOnlyThePagesAndEndsWithItsToken() throws Exception {
    JsonNode token = api.post("/v1/tokens", Map.of("name", "kim", "roles", "admin")).json();
    String cookie = signIn(token.get("token").asString());
    String csrf = csrfOf(cookie);

    for (String path : List.of("/v1/runs", "/v1/tokens", "/v1/sign-in-links")) {
      assertThat(send(path, csrf, "Cookie", cookie).statusCode()).as(path).isEqualTo(401);
    }
    api.send("DELETE", "/v1/tokens/" + token.get("id").asString(), "").expect(200);
    assertThat(send("/", "", "Cookie", cookie).statusCode()).isEqualTo(401);
  }

  @Test
  void signingInTakesAKnownTokenOrAnUnusedLinkAndLeadsOnlyToOurOwnPages() throws Exception {
    String code = api.post("/v1/sign-in-links", "").expect(201).json().get("code").asString();
    String form = "code=" + code + "&next=//127.0.0.1:1/";

    assertThat(send("/login", "token=wrong").statusCode()).isEqualTo(401);
    assertThat(send("/login", form, "Sec-Fetch-Site", "cross-site").statusCode()).isEqualTo(403);
    HttpResponse<String> first = send("/login", form);
    assertThat(first.headers().firstValue("Location")).contains("/");
    assertThat(first.headers().firstValue("Set-Cookie").orElseThrow())
        .startsWith("cordon")
        .contains("HttpOnly", "SameSite=Lax");
    assertThat(send("/login", form).body()).contains("The link was used already");
  }

  @Test
  void everyAnswerHasThePolicyAndBadParametersAreNamed() throws Exception {
    String id = api.submit(Tasks.of("commands", "echo hello > new.txt"));
    api.await(id, "in_review");
    String run = "/runs/" + id;
    String cookie = signIn(Reviewer.token(api, "lin", "reviewer"));
    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("/login", "Sign in to Cordon");
    expected.put(run + "?page=99", "new.txt");
    expected.put(run + "?tab=nothing", "it is one of [review, timeline");
    expected.put(run + "?round=2", "a number from 1 to 1");
    expected.put(run + "?since=1", "an earlier round");
    expected.put(run + "?tab=timeline&page=99999999999", "a number from 1");
    expected.put(run + "/file?file=1", "no such file");
    expected.put(run + "/image?file=0", "no picture");
    expected.put(run + "/artifact?path=../../token", "no artifact");
    expected.put(run + "/commands/none", "has no command");
    expected.put("/runs/none", "no run");
    expected.put("/runs?state=lost", "it is one of [queued");
    expected.put("/approvals/none", "no approval");

    for (Map.Entry<String, String> each : expected.entrySet()) {
      HttpResponse<String> answer = send(each.getKey(), "", "Cookie", cookie);
      assertThat(answer.body()).as(each.getKey()).contains(each.getValue());
      assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'none'", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
    }
    assertThat(api.get(run).expect(200).text()).contains("new.txt");
    assertThat(api.get(run + "/patch").text())
        .isEqualTo(api.get("/v1/evidence/" + id + "/patch").text());
    api.cancel(id);
  }

  private String signIn(String token) throws Exception {
    String cookie =
        send("/login", "token=" + token).headers().firstValue("Set-Cookie").orElseThrow();
    return cookie.substring(0, cookie.indexOf(';'));
  }

  private String csrfOf(String cookie) throws Exception {
    return Pattern.compile("name=\"csrf\" value=\"(\\w+)\"")
        .matcher(send("/", "", "Cookie", cookie).body())
        .results()
        .map(found -> "&csrf=" + found.group(1))
        .findFirst()
        .orElseThrow();
  }

  /** Posts a form, or with none gets a page. */
  private HttpResponse<String> send(String path, String form, String... headers) throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server.url() + path));
    if (!form.isEmpty()) {
      request.header("Content-Type", "application/x-www-form-urlencoded");
      request.POST(HttpRequest.BodyPublishers.ofString(form));
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
