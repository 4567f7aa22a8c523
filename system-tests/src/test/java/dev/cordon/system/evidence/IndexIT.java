package dev.cordon.system.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.FollowUpKind;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The signed index, keys, holds and the removal of bundles. */
@ExtendWith(SharedServer.class)
class IndexIT {
  private static Api api;
  private static Auditor auditor;
  private static String plain;
  private static String held;
  private static String brief;
  private static String lost;

  @BeforeAll
  static void closeRuns(Server server, @TempDir Path folder) throws IOException {
    api = server.api();
    auditor = Auditor.of(server, folder);
    Map<String, Object> atOnce = Map.of("retention", "0s");
    plain = submit("plain", Map.of());
    lost = submit("lost", Map.of());
    held = submit("held", atOnce);
    auditor.online().ok("evidence", "hold", held, "--name", "case-1", "--reason", "a claim");
    brief = submit("brief", atOnce);
    for (String run : List.of(plain, lost, held, brief)) {
      api.awaitClosed(run, "unchanged");
    }
  }

  /** Each run has one artifact of its own, and one that is the same in all. */
  private static String submit(String name, Map<String, Object> evidence) {
    return api.submit(
        Tasks.of(
            "policy",
            Tasks.policy("artifacts", Map.of("capture", "out/"), "evidence", evidence),
            "commands",
            "mkdir out; echo only-" + name + " > out/own; echo in-all > out/shared"));
  }

  @Test
  void aPolicysRetentionRemovesTheBundleAndItsArtifactsAndSaysSo(Server server) throws IOException {
    auditor.online().ok("evidence", "gc");

    assertThat(api.get("/v1/evidence/" + brief + "/bundle").problem(410))
        .contains("its policy keeps a bundle for 0s");
    api.get("/v1/evidence/" + brief + "/artifacts?path=out/own").problem(410);
    assertThat(blob(server, auditor.record(brief).at("/entries/0/closed/bundle").asString()))
        .doesNotExist();
    assertThat(auditor.kinds(brief)).containsExactly("closed", "removed");
    assertThat(api.get("/v1/evidence/" + plain + "/artifacts?path=out/shared").expect(200).text())
        .isEqualTo("in-all\n");
    assertThat(api.send("PUT", "/v1/evidence/" + brief + "/holds/late", "").problem(409))
        .contains("removed");
  }

  @Test
  void aRunIsKeptUntilItsLastHoldIsReleased() throws IOException {
    auditor.online().ok("evidence", "hold", held);
    auditor.online().ok("evidence", "release", held, "--name", "case-1");
    assertThat(auditor.online().run("evidence", "release", held, "--name", "case-2").exits(2).err())
        .contains("no hold named");
    assertThat(auditor.online().ok("evidence", "gc")).contains("held      1 run: " + held);
    auditor.check(0, "verify", auditor.export(held), "--key", auditor.keys());

    auditor.online().ok("evidence", "release", held);
    assertThat(auditor.online().ok("evidence", "gc", "--dry-run"))
        .containsPattern("to remove .*" + held);
    assertThat(auditor.record(held).get("bundle").asString()).isEqualTo("kept");
    auditor.online().ok("evidence", "gc");
    assertThat(auditor.online().ok("evidence", "ls", held))
        .contains(
            "bundle    removed",
            "held case-1 by admin: a claim",
            "released legal by admin",
            "removed by admin");
  }

  @Test
  void aWhollyRemovedRunShows(Server server, @TempDir Path folder) throws IOException {
    Path stored = blob(server, auditor.record(lost).at("/entries/0/closed/bundle").asString());
    auditor.export(plain);
    auditor.online().ok("evidence", "gc");
    Files.move(stored, folder.resolve("aside"));
    try {
      assertThat(auditor.online().run("evidence", "ls").exits(1).out())
          .containsPattern(lost + " .* missing");
      assertThat(
              auditor.damage(
                  "run_missing",
                  "verify-index",
                  auditor.index("i.jsonl"),
                  "--key",
                  auditor.keys(),
                  "--bundles",
                  auditor.folder().resolve("bundles")))
          .contains(lost)
          .doesNotContain(plain, brief);
    } finally {
      Files.move(folder.resolve("aside"), stored);
    }
  }

  @Test
  void anEntryDroppedOrTheTailCutShows() throws IOException {
    Path earlier = auditor.index("earlier.jsonl");
    auditor.online().ok("evidence", "hold", lost);
    Path index = auditor.index("index.jsonl");
    Path keys = auditor.keys();
    List<String> lines = Files.readAllLines(index);
    auditor.check(0, "verify-index", index, "--key", keys, "--since", earlier);

    assertThat(
            auditor.damage("index_cut", "verify-index", earlier, "--key", keys, "--since", index))
        .contains("earlier one had");
    Files.write(index, lines.subList(0, lines.size() - 2));
    assertThat(auditor.damage("index_cut", "verify-index", index, "--key", keys))
        .contains("head is missing");
    lines.remove(1);
    Files.write(index, lines);
    assertThat(auditor.damage("index_broken", "verify-index", index, "--key", keys))
        .contains("entry 2 of the index is missing");
  }

  @Test
  void oldBundlesAndTheIndexVerifyAfterARotation() throws IOException {
    Path oldKey =
        Files.write(auditor.folder().resolve("old.pem"), api.get("/v1/evidence/key").bytes());
    Path oldIndex = auditor.index("old.jsonl");

    assertThat(auditor.online().ok("evidence", "keys", "--rotate"))
        .contains("Retired: ")
        .contains(Files.readString(oldKey));
    String later = submit("later", Map.of());
    api.awaitClosed(later, "unchanged");

    Path keys = auditor.keys();
    Path index = auditor.index("new.jsonl");
    JsonNode served = api.get("/v1/evidence/keys").json().get("items");
    assertThat(served.at("/1/retired_at")).isEqualTo(served.at("/0/created_at"));
    assertThat(
            auditor
                .check(0, "verify", auditor.export(plain), "--key", keys, "--index", index)
                .get("key"))
        .isEqualTo(served.at("/1/id"));
    assertThat(
            auditor
                .check(0, "verify", auditor.export(later), "--key", keys, "--index", index)
                .get("key"))
        .isEqualTo(served.at("/0/id"));
    auditor.damage("other_key", "verify", auditor.export(later), "--key", oldKey);
    auditor.damage(
        "not_in_index", "verify", auditor.export(later), "--key", keys, "--index", oldIndex);
  }

  @Test
  void aFollowUpIsSignedOnceHoweverOftenItIsSent(Server server) throws IOException {
    PlainKafka kafka = server.kafka();
    for (String id : List.of("stray", "closed", "closed", "merged")) {
      FollowUp.Builder fact = FollowUp.newBuilder().setId(id).setBy("octo").setAt(Instant.EPOCH);
      fact.setRun(id.equals("stray") ? "no-such-run" : plain)
          .setKind(id.equals("merged") ? FollowUpKind.merged : FollowUpKind.closed);
      kafka.send(Topics.FOLLOW_UPS, fact.getRun(), kafka.framed(Topics.FOLLOW_UPS, fact.build()));
    }
    Wait.until(
        "the merge is in the index", () -> auditor.record(plain).toString().contains("merged"));

    assertThat(auditor.kinds(plain)).containsExactly("closed", "follow_up", "follow_up");
    assertThat(kafka.read(Topics.DEAD_LETTERS, "no-such-run")).hasSize(1);
    assertThat(
            auditor
                .offline()
                .ok(
                    "evidence",
                    "verify",
                    auditor.export(plain).toString(),
                    "--key",
                    auditor.keys().toString(),
                    "--index",
                    auditor.index("f.jsonl").toString()))
        .contains("pull request merged by octo");
  }

  static Path blob(Server server, String digest) {
    String hex = Digest.parse(digest).hex();
    return server.home().resolve("blobs/v1/sha256").resolve(hex.substring(0, 2)).resolve(hex);
  }
}
