package dev.cordon.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What is left of a run once its sandbox and workspace are gone, read as the docs say to. */
@ExtendWith(SharedServer.class)
class EvidenceIT {
  private static Api api;
  private static JsonNode run;
  private static Path bundle;
  private static JsonNode statement;

  @BeforeAll
  static void closeARunAndUnpackItsBundle(Server server, @TempDir Path folder) throws IOException {
    api = server.api();
    String id =
        api.submit(
            Tasks.of(
                "repo",
                Repo.withGreeting(folder.resolve("repo")),
                "policy",
                Tasks.policy(
                    "artifacts", Map.of("capture", List.of("git diff", "results/", "absent/"))),
                "commands",
                Tasks.EDIT,
                "checks",
                "mkdir results; echo passed | tee results/report.txt"));
    api.await(id, "in_review");
    api.get("/v1/evidence/" + id + "/bundle").problem(409);
    api.approveNext(id);
    run = api.awaitClosed(id, "delivered");
    assertThat(server.folderOf(id)).doesNotExist();

    bundle = Files.createDirectory(folder.resolve("bundle"));
    Files.write(
        folder.resolve("b.tgz"), api.get("/v1/evidence/" + id + "/bundle").expect(200).bytes());
    Programs.run(bundle, "tar", "xzf", "../b.tgz");
    statement = Json.MAPPER.readTree(decode(file("attestation.json").get("payload")));
  }

  @Test
  void theBundleHoldsTheChangeTheOutputAndTheArtifacts() throws IOException {
    assertThat(bundle.resolve("change.patch"))
        .content()
        .contains("+goodbye")
        .doesNotContain("report");
    assertThat(bundle.resolve("artifacts/results/report.txt")).hasContent("passed");
    assertThat(bundle.resolve("command-log.jsonl")).content().contains("\"stdout\":\"passed\\n\"");
    assertThat(digestOf(bundle.resolve("policy.yaml")))
        .isEqualTo(run.at("/policy/digest").asString());
    assertThat(run.get("warnings").toString()).contains("absent");
    try (DataFileReader<Object> events =
        new DataFileReader<>(bundle.resolve("events.avro").toFile(), new GenericDatumReader<>())) {
      assertThat((Iterable<Object>) events).hasSize(run.get("seq").asInt() - 1);
    }
  }

  @Test
  void theStatementCoversEveryOtherFileAndTheReviewedTree() throws IOException {
    Map<String, String> found = new TreeMap<>();
    try (Stream<Path> files = Files.walk(bundle)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        found.put(bundle.relativize(file).toString(), digestOf(file));
      }
    }
    found.remove("attestation.json");

    assertThat(statement.at("/predicate/files")).isEqualTo(Json.MAPPER.valueToTree(found));
    assertThat(statement.at("/subject/1/digest/gitTree")).isEqualTo(run.get("tree"));
    assertThat(statement.at("/predicate/approvals/0/by").asString()).isEqualTo("admin");
    assertThat(statement.at("/predicate/gaps")).isEmpty();
  }

  @Test
  void theChainLeadsToTheSignedHead() throws IOException {
    Digest head = new Digest("0".repeat(64));
    for (String line : Files.readAllLines(bundle.resolve("chain.jsonl"))) {
      JsonNode link = Json.MAPPER.readTree(line);
      MessageDigest hash = Digest.newHash();
      hash.update(head.bytes());
      hash.update(Digest.parse(link.get("schema").asString()).bytes());
      hash.update(decode(link.get("avro")));
      head = Digest.finish(hash);
    }

    assertThat(statement.at("/subject/0/digest/sha256").asString()).isEqualTo(head.hex());
  }

  @Test
  void theSignatureChecksWithTheServedKey() throws GeneralSecurityException {
    JsonNode envelope = file("attestation.json");
    byte[] payload = decode(envelope.get("payload"));
    String pem = api.get("/v1/evidence/key").text().replaceAll("-----.*-----|\\s", "");
    Signature verifier = Signature.getInstance("Ed25519");
    verifier.initVerify(
        KeyFactory.getInstance("Ed25519")
            .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(pem))));

    verifier.update(
        ("DSSEv1 28 application/vnd.in-toto+json " + payload.length + " ").getBytes(UTF_8));
    verifier.update(payload);

    assertThat(verifier.verify(decode(envelope.at("/signatures/0/sig")))).isTrue();
  }

  private static JsonNode file(String name) {
    return Json.MAPPER.readTree(bundle.resolve(name));
  }

  private static byte[] decode(JsonNode base64) {
    return Base64.getDecoder().decode(base64.asString());
  }

  private static String digestOf(Path file) throws IOException {
    return Digest.of(Files.readAllBytes(file)).toString();
  }
}
