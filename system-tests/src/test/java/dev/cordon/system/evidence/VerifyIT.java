package dev.cordon.system.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.evidence.attest.Keyring;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Real bundles, and each way of damaging one. */
@ExtendWith(SharedServer.class)
class VerifyIT {
  /** Marks a test that is run on each of the three files that hold the events. */
  @ParameterizedTest
  @ValueSource(strings = {"chain.jsonl", "events.jsonl", "events.avro"})
  @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
  private @interface InEachFile {}

  private static Auditor auditor;
  private static Path keys;
  private static String delivered;
  private static String failed;
  private static String cancelled;
  private static Path bundle;

  @TempDir Path folder;

  @BeforeAll
  static void closeThreeRuns(Server server, @TempDir Path shared) throws IOException {
    Api api = server.api();
    auditor = Auditor.of(server, shared);
    Repo repo = Repo.withGreeting(shared.resolve("repo"));
    Path reports = Checkout.ROOT.resolve("evidence-service/src/test/resources/reports");
    for (String name : List.of("surefire.xml", "pytest.xml", "jest.xml", "node.tap")) {
      repo.commit("canned/" + name, Files.readString(reports.resolve(name)));
    }
    delivered =
        api.submit(
            Tasks.of(
                "repo",
                repo,
                "policy",
                Tasks.policy("artifacts", Map.of("capture", "results/")),
                "commands",
                List.of(Tasks.EDIT, "printf 'a\\0b' > picture.bin; echo painted | rev"),
                "checks",
                "cp -r canned results; cd results; echo '<testsuite' > TEST-cut.xml; echo shot > s.png; truncate -s 101M video.webm; ln -s /etc link"));
    failed = api.submit(Tasks.of("repo", repo, "commands", List.of(Tasks.EDIT, "whoami")));
    cancelled = api.submit(Tasks.of("commands", "date"));
    api.pending(cancelled);
    api.cancel(cancelled);
    api.await(delivered, "in_review");
    api.approveNext(delivered);
    api.awaitClosed(delivered, "delivered");
    api.awaitClosed(failed, "failed");
    api.awaitClosed(cancelled, "cancelled");
    bundle = auditor.export(delivered);
    keys = auditor.keys();
  }

  @Test
  void anUntouchedBundleVerifiesAlsoWhenPackedAgain() throws IOException {
    JsonNode run = auditor.api().run(delivered);
    Programs.run(
        folder,
        "sh",
        "-c",
        "mkdir x && tar xzf \"$0\" -C x && tar czf again.tgz -C x .",
        bundle.toString());

    JsonNode report = auditor.check(0, "verify", folder.resolve("again.tgz"), "--key", keys);

    assertThat(report.get("tree")).isEqualTo(run.get("tree"));
    assertThat(report.get("gaps")).isEmpty();
    assertThat(
            auditor.offline().ok("evidence", "verify", bundle.toString(), "--key", keys.toString()))
        .contains(
            "verified  run " + delivered + ", delivered",
            "approved  by admin",
            "11 passed, 8 failed");
  }

  @Test
  void theAttestationBindsTheTaskTheTermsTheChecksAndTheApprovers() throws IOException {
    JsonNode run = auditor.api().run(delivered);
    JsonNode facts = copy().statement().get("predicate");

    assertThat(facts.get("task_digest"))
        .isEqualTo(auditor.api().events(delivered).get(0).at("/body/task_digest"));
    assertThat(facts.get("base_commit")).isEqualTo(run.get("base_commit"));
    assertThat(facts.get("policy_digest")).isEqualTo(run.at("/policy/digest"));
    assertThat(facts.at("/sandboxes/0")).isEqualTo(run.get("sandbox"));
    assertThat(facts.at("/terms/limits/command_timeout_ms").asInt()).isEqualTo(600_000);
    assertThat(facts.at("/checks/0/exit_code").asInt()).isZero();
    assertThat(facts.at("/approvals/0/tree")).isEqualTo(run.get("tree"));
    assertThat(facts.at("/approvals/0/approvers/0/name").asString()).isEqualTo("admin");
  }

  @Test
  void failedAndCancelledRunsAreAttestedToo() throws IOException {
    assertThat(
            auditor
                .check(0, "verify", auditor.export(failed), "--key", keys)
                .get("state")
                .asString())
        .isEqualTo("failed");
    assertThat(
            auditor
                .check(0, "verify", auditor.export(cancelled), "--key", keys)
                .get("state")
                .asString())
        .isEqualTo("cancelled");
    assertThat(copyOf(failed).statement().at("/predicate/failure/message").asString())
        .contains("whoami");
    assertThat(copyOf(failed).lines("change.patch")).contains("+goodbye");
    assertThat(copyOf(cancelled).statement().at("/predicate/cancelled_by").asString())
        .isEqualTo("admin");
    assertThat(copyOf(cancelled).statement().at("/predicate/approvals/0/outcome").asString())
        .isEqualTo("withdrawn");
  }

  @Test
  void testResultsAreShownAndSoIsWhatCannotBeReadOrWasLeftOut() throws IOException {
    assertThat(auditor.online().run("show", delivered).out())
        .contains(
            "11 passed, 8 failed, 7 skipped",
            "cannot read results/TEST-cut.xml",
            "FAILED  test_cart test_totals");
    assertThat(
            auditor
                .api()
                .get("/v1/evidence/" + delivered + "/artifacts-left-out")
                .expect(200)
                .text()
                .lines())
        .containsExactlyElementsOf(copy().lines("artifacts-left-out.jsonl").toList())
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("results/link", "it is a link"),
            line -> assertThat(line).contains("results/video.webm", "over 100 MiB"));
  }

  @InEachFile
  void anEventChanged(String file) throws IOException {
    Copy copy =
        copy()
            .events(
                file,
                events ->
                    events.set(
                        0,
                        new String(events.get(0), ISO_8859_1)
                            .replace("goodbye", "goodday")
                            .getBytes(ISO_8859_1)));

    assertThat(damage("event_changed", copy)).contains("event 1 was changed in " + file);
  }

  @InEachFile
  void anEventDropped(String file) throws IOException {
    assertThat(damage("event_dropped", copy().events(file, events -> events.remove(6))))
        .contains("event 7 was dropped from " + file);
  }

  @InEachFile
  void eventsReordered(String file) throws IOException {
    assertThat(
            damage(
                "event_reordered", copy().events(file, events -> Collections.swap(events, 6, 7))))
        .contains(file, "event 8 stands in the place of event 7");
  }

  @InEachFile
  void anEventAdded(String file) throws IOException {
    assertThat(damage("event_added", copy().events(file, events -> events.add(6, events.get(2)))))
        .contains(file + " after event 6");
  }

  @InEachFile
  void theTailCut(String file) throws IOException {
    assertThat(
            damage(
                "tail_cut",
                copy().events(file, events -> events.subList(10, events.size()).clear())))
        .contains(file + " ends after event 10 of");
  }

  @Test
  void outputSwapped() throws IOException {
    assertThat(damage("output_swapped", copy().replace("output.avro", "detniap", "swapped")))
        .contains("picture.bin");
    assertThat(damage("output_swapped", copy().replace("command-log.jsonl", "detniap", "swapped")))
        .contains("command-log.jsonl");
  }

  @Test
  void thePatchSwapped() throws IOException {
    assertThat(damage("patch_swapped", copy().replace("change.patch", "+goodbye", "+goodday")))
        .contains("change.patch");
  }

  @Test
  void thePackSwapped() throws IOException {
    Copy copy = copy();
    copy.files().put("change.pack", copyOf(failed).files().get("change.pack"));

    assertThat(damage("pack_swapped", copy)).contains("change.pack");
  }

  @Test
  void anArtifactSwapped() throws IOException {
    assertThat(
            damage("artifact_swapped", copy().replace("artifacts/results/s.png", "shot", "fake")))
        .contains("results/s.png");
  }

  @Test
  void anotherRunsAttestation() throws IOException {
    Copy copy = copy();
    copy.files().put("attestation.json", copyOf(failed).files().get("attestation.json"));

    assertThat(damage("other_attestation", copy)).contains("another run's", failed);
  }

  @Test
  void anotherKey() throws IOException {
    assertThat(
            damage(
                "other_key", copy().signAgain(otherKey().signer().orElseThrow(), statement -> {})))
        .contains("another key", otherKey().publicKey().id());
  }

  @Test
  void theStatementChanged() throws IOException {
    Copy copy = copy();
    ObjectNode envelope = (ObjectNode) Json.MAPPER.readTree(copy.files().get("attestation.json"));
    envelope.put("payload", Json.bytes(((ObjectNode) copy.statement()).put("more", 1)));
    copy.files().put("attestation.json", Json.bytes(envelope));

    assertThat(damage("bad_signature", copy)).contains("changed after signing");
  }

  @Test
  void aKeyUsedAfterItsRetirement() throws IOException {
    Path retired =
        Files.writeString(
            folder.resolve("old.pem"),
            Files.readString(keys).replaceAll("Retired: .*\n", "").replace("Created:", "Retired:"));

    assertThat(auditor.damage("key_retired", "verify", bundle, "--key", retired))
        .contains("was retired at");
  }

  @Test
  void anyFileDroppedEmptiedOrFlippedAndAnyAdded() throws IOException {
    for (String name : copy().files().keySet()) {
      Copy copy = copy();
      byte[] bytes = copy.files().remove(name);
      assertThat(damage("file_missing", copy)).contains(name);
      List<byte[]> others = new ArrayList<>(List.of(Arrays.copyOf(bytes, bytes.length / 2 + 1)));
      if (bytes.length > 0) {
        bytes[bytes.length * 9 / 10] ^= 0x55;
        others.addAll(List.of(bytes, new byte[0]));
      }
      for (byte[] other : others) {
        copy.files().put(name, other);
        JsonNode error =
            auditor
                .check(1, "verify", copy.packTo(folder.resolve("b.tgz")), "--key", keys)
                .get("error");
        assertThat(error.get("cause").asString())
            .as("%s: %s", name, error)
            .isNotEqualTo("unexpected");
      }
    }
    Copy copy = copy();
    copy.files().put("artifacts/../../extra", new byte[1]);
    assertThat(damage("file_added", copy)).contains("extra");
  }

  @Test
  void theArchiveCutShortOrNoArchive() throws IOException {
    byte[] whole = Files.readAllBytes(bundle);
    for (int length : List.of(0, 5, whole.length / 2, whole.length - 1)) {
      Path cut = Files.write(folder.resolve("cut.tgz"), Arrays.copyOf(whole, length));
      assertThat(auditor.damage("unreadable", "verify", cut, "--key", keys)).contains(".tar.gz");
    }
    assertThat(
            auditor.check(2, "verify", "absent.tgz", "--key", keys).at("/error/cause").asString())
        .isEqualTo("bad_file");
  }

  @Test
  void evenTheKeysHolderCannotSwapWhatTheEventsName() throws IOException {
    keysHolder(
        "output_swapped", copy().replace("output.avro", "detniap", "swapped"), statement -> {});
    keysHolder(
        "artifact_swapped",
        copy().replace("artifacts/results/s.png", "shot", "fake"),
        statement -> {});
    keysHolder(
        "patch_swapped", copy().replace("change.patch", "+goodbye", "+goodday"), statement -> {});
    keysHolder(
        "false_statement",
        copy(),
        statement -> statement.withObject("/predicate/approvals/0").put("by", "other"));
  }

  @Test
  void eventsRewrittenAfterTheSeal() throws IOException {
    Copy copy = rewrite(copy(), "goodbye", "goodday");

    assertThat(keysHolder("event_changed", copy, statement -> signHead(copy, statement)))
        .contains("went to review");
  }

  /** The history is consistent from its first event to its seal, so only the pack can tell. */
  @Test
  void aPatchThatIsNotThePacks() throws IOException {
    Copy copy = copyOf(failed);
    String was = Digest.of(copy.files().get("change.patch")).hex();
    copy.replace("change.patch", "+goodbye", "+goodday");
    rewrite(copy, was, Digest.of(copy.files().get("change.patch")).hex());

    assertThat(keysHolder("patch_swapped", copy, statement -> signHead(copy, statement)))
        .contains("that the pack gives");
  }

  @Test
  void theSignatureChecksWithOpensslAloneAsTheDocsSay() throws IOException {
    String docs = Files.readString(Checkout.ROOT.resolve("docs/evidence.md"));
    String steps = docs.split("## With OpenSSL alone", -1)[1].split("```(sh)?", -1)[1];
    Files.write(folder.resolve("key.pem"), auditor.api().get("/v1/evidence/key").bytes());
    Files.copy(bundle, folder.resolve("run.tar.gz"));
    assertThat(Programs.run(folder, "sh", "-ec", steps))
        .contains("Signature Verified Successfully");

    copy()
        .signAgain(otherKey().signer().orElseThrow(), statement -> {})
        .packTo(folder.resolve("run.tar.gz"));
    assertThatThrownBy(() -> Programs.run(folder, "sh", "-ec", steps))
        .hasMessageContaining("Signature Verification Failure");
  }

  private static Copy rewrite(Copy copy, String text, String with) throws IOException {
    return copy.events(
        "chain.jsonl",
        events ->
            events.replaceAll(
                event -> new String(event, ISO_8859_1).replace(text, with).getBytes(ISO_8859_1)));
  }

  private static void signHead(Copy copy, ObjectNode statement) {
    String link =
        Json.MAPPER
            .readTree(copy.lines("chain.jsonl").reduce((one, next) -> next).orElseThrow())
            .get("link")
            .asString();
    statement.withObject("/subject/0/digest").put("sha256", Digest.parse(link).hex());
  }

  private String keysHolder(String cause, Copy copy, Consumer<ObjectNode> edit) throws IOException {
    Path key = Files.writeString(folder.resolve("other.pem"), otherKey().publicKey().pem());
    return auditor.damage(
        cause,
        "verify",
        copy.signAgain(otherKey().signer().orElseThrow(), edit).packTo(folder.resolve("b.tgz")),
        "--key",
        key);
  }

  private Keyring.Key otherKey() throws IOException {
    return Keyring.own(folder.resolve("other.json"), Instant.now()).keys().get(0);
  }

  private String damage(String cause, Copy copy) throws IOException {
    return auditor.damage(cause, "verify", copy.packTo(folder.resolve("b.tgz")), "--key", keys);
  }

  private static Copy copy() throws IOException {
    return Copy.of(Files.readAllBytes(bundle));
  }

  private static Copy copyOf(String run) throws IOException {
    return Copy.of(Files.readAllBytes(auditor.export(run)));
  }
}
