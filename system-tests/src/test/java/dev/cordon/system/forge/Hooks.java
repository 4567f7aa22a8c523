package dev.cordon.system.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Signs and sends webhooks as their senders document it, with none of Cordon's code. */
final class Hooks {
  static final String KEY = "thirty-two bytes that sign hooks";
  static final String SIGNING_TOKEN =
      "whsec_" + Base64.getEncoder().encodeToString(KEY.getBytes(UTF_8));
  static final Path EXAMPLES =
      Checkout.ROOT.resolve("system-tests/npm/node_modules/@octokit/webhooks-examples");

  private static final JsonNode GITHUB =
      Json.MAPPER.readTree(EXAMPLES.resolve("api.github.com/index.json"));
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** A webhook, which can be sent more than once. */
  record Hook(String url, Map<String, String> headers, String body) {
    Api.Answer send() {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(URI.create(url))
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString(body));
      headers.forEach(request::setHeader);
      try {
        HttpResponse<byte[]> answer =
            CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        return new Api.Answer(
            answer.statusCode(),
            answer.headers().firstValue("Content-Type").orElse(""),
            answer.body());
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  private Hooks() {}

  /** A copy of GitHub's first example of an event with an action. */
  static ObjectNode example(String event, String action) {
    return (ObjectNode)
        GITHUB
            .valueStream()
            .filter(it -> it.get("name").asString().equals(event))
            .flatMap(it -> it.get("examples").valueStream())
            .filter(it -> it.get("action").asString().equals(action))
            .findFirst()
            .orElseThrow()
            .deepCopy();
  }

  static String hubSignature(String body) {
    return "sha256=" + HexFormat.of().formatHex(mac(body));
  }

  static String standardSignature(String id, String time, String body) {
    return "v1," + Base64.getEncoder().encodeToString(mac(id + "." + time + "." + body));
  }

  private static byte[] mac(String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(KEY.getBytes(UTF_8), "HmacSHA256"));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }
}
