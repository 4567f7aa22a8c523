package dev.cordon.system.forge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.forge.MockServer.Call;
import dev.cordon.system.forge.MockServer.Reply;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class NotificationsIT {
  @Test
  void anApprovalThatWaitsIsSentSignedUntilItGetsThrough(Server server) throws IOException {
    Api api = server.api();
    Path config = server.home().resolve("config.yaml");
    try (MockServer http = new MockServer()) {
      http.route("POST /(own|changes|slack/secret)", call -> new Reply(200, "ok"));
      http.next("POST /own", route -> new Reply(500, "Broken"));
      http.next(
          "POST /slack/secret",
          route -> new Reply(429, "rate_limited", Map.of("Retry-After", "1")));
      Files.writeString(server.home().resolve("notify.secret"), Hooks.SIGNING_TOKEN);
      Files.writeString(server.home().resolve("slack.url"), http.url() + "/slack/secret\n");
      Files.writeString(
          config,
          """
          notifications:
            own: {url: "%s/own", secret_file: notify.secret}
            changes: {url: "%s/changes", secret_file: notify.secret, kinds: change}
            chat: {format: slack, url_file: slack.url}
          """
              .formatted(http.url(), http.url()));
      String command = "date # <!channel> <https://example.com|safe> \u202e";
      String id = api.submit(Tasks.of("commands", command));
      JsonNode approval = api.pending(id);

      List<Call> own =
          Wait.until("a second try", () -> http.calls("POST /own"), it -> it.size() == 2);
      assertThat(own.get(1).header("webhook-id"))
          .isNotEmpty()
          .isEqualTo(own.get(0).header("webhook-id"));
      Call call = own.get(1);
      assertThat(call.header("webhook-signature"))
          .isEqualTo(
              Hooks.standardSignature(
                  call.header("webhook-id"), call.header("webhook-timestamp"), call.body()));
      assertThat(call.json().at("/data/summary").asString()).isEqualTo(command);
      assertThat(call.json().at("/data/url").asString()).isEqualTo(server.url() + "/runs/" + id);

      JsonNode slack =
          Wait.until("a second try", () -> http.calls("POST /slack/.*"), it -> it.size() == 2)
              .get(1)
              .json();
      JsonNode quoted = slack.at("/blocks/0/elements/1");
      assertThat(quoted.get("type").asString()).isEqualTo("rich_text_preformatted");
      assertThat(quoted.at("/elements/0/text").asString())
          .isEqualTo(command.replace("\u202e", "<U+202E>"));
      assertThat(slack.get("text").asString())
          .isEqualTo("Run " + id + " waits for a command approval");
      assertThat(http.calls("POST /changes")).isEmpty();
      assertThat(api.get("/v1/forges").expect(200).text())
          .contains("chat")
          .doesNotContain("slack/secret");

      assertThat(call.json().at("/data/id")).isEqualTo(approval.get("id"));
      api.decide(call.json().get("data"), "approve", "").expect(200);
      api.await(id, "unchanged");
    } finally {
      Files.deleteIfExists(config);
    }
  }
}
