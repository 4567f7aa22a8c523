package dev.cordon.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** The files routes of Cordon's own API, beyond reading and writing. */
@ExtendWith(SharedServer.class)
class FilesIT {
  private final Server server;
  private final Api api;
  private final String id;
  private final String files;

  FilesIT(Server server) {
    this.server = server;
    api = server.api();
    id =
        api.submit(
            Tasks.of(
                "agent",
                "external",
                "policy",
                Tasks.policy("workspace", Map.of("checkpoints", true))));
    files = "/v1/runs/" + id + "/files";
  }

  @Test
  void eachChangeIsAnEventAndACheckpointAndAWatchHearsOfIt() throws IOException {
    URLConnection watch =
        URI.create(server.url() + files + "/watch?recursive=true")
            .toURL()
            .openConnection(java.net.Proxy.NO_PROXY);
    watch.setRequestProperty(
        "Authorization", "Bearer " + Files.readString(server.home().resolve("token")).strip());
    watch.setReadTimeout(60_000);
    try (BufferedReader changes =
        new BufferedReader(new InputStreamReader(watch.getInputStream(), UTF_8))) {
      api.post(files + "/folder", Map.of("path", "a/b")).expect(200);
      api.send("PUT", files + "?path=~/note", "12345").expect(200);
      JsonNode moved =
          api.post(files + "/move", Map.of("path", "~/note", "to", "a/note")).expect(200).json();
      assertThat(moved.get("size").asInt()).isEqualTo(5);
      assertThat(api.get(files + "/stat?path=a/note").json()).isEqualTo(moved);
      assertThat(api.get(files + "/list?path=a").json().get("items").findValuesAsString("path"))
          .containsExactly("/workspace/project/a/b", "/workspace/project/a/note");
      awaitCheckpoint("added");
      api.send("DELETE", files + "?path=a", "").expect(204);
      awaitCheckpoint("deleted");

      assertThat(api.send("DELETE", files + "?path=a", "").problem(404))
          .contains("/workspace/project/a");
      api.post(files + "/folder", Map.of("path", "/usr/new")).problem(403);
      api.post(files + "/folder", Map.of("path", ".")).problem(409);
      api.get(files + "/list?depth=0").problem(400);
      api.get(files + "/watch?path=missing").problem(404);
      assertThat(api.eventTypes(id))
          .filteredOn(type -> type.matches("F(ile|older).*"))
          .containsExactly("FolderMade", "FileWritten", "FileMoved", "FileRemoved");

      api.cancel(id);
      assertThat(changes.lines().collect(Collectors.joining("\n")))
          .containsSubsequence(
              "\"create\",\"name\":\"a/note\"", "\"remove\",\"name\":\"a\"", "{\"ended\":");
    }
  }

  @Test
  void aKeyInACredentialsFileIsMaskedAndKeptOutOfTheChange() {
    String key = "key-" + UUID.randomUUID();
    api.send("PUT", files + "?path=~/.codex/auth.json", Map.of("OPENAI_API_KEY", key)).expect(200);
    api.send("PUT", files + "?path=.env", "SERVICE_TOKEN=other-" + id).expect(200);

    assertThat(api.exec(id, "tee copy <~/.codex/auth.json; touch honest").get("stdout").asString())
        .isEqualTo("{\"OPENAI_API_KEY\":\"[masked:GIVEN_KEY]\"}");
    assertThat(api.get(files + "?path=copy").text()).contains(key);
    api.finish(id);

    assertThat(api.await(id, "in_review").at("/change/paths").findValuesAsString("path"))
        .containsExactly("honest");
    assertThat(api.events(id).toString()).contains("Held back").doesNotContain(key);
    api.cancel(id);

    // The node has forgotten the run, so only the snapshot can tell the fork of the key.
    api.awaitClosed(id, "cancelled");
    String fork =
        api.post("/v1/runs/" + id + "/fork", Map.of()).expect(201).json().get("id").asString();
    assertThat(api.exec(fork, "cat copy").get("stdout").asString()).contains("[masked:GIVEN_KEY]");
    api.cancel(fork);
  }

  private void awaitCheckpoint(String change) {
    Wait.until(
        "a checkpoint shows the note as " + change,
        () ->
            api.get("/v1/runs/" + id + "/snapshots")
                .text()
                .contains("\"a/note\",\"change\":\"" + change));
  }
}
