package dev.cordon.system.door;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ApprovalNotice;
import dev.cordon.schemas.avro.ApprovalNoticeKind;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Identity is the topic: for tasks, for decisions, and for dead letters that are sent again. */
@ExtendWith(SharedServer.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PrincipalsIT {
  private static final String CONFIG =
      """
      kafka:
        tasks: {name: intake}
        principals:
          ann: {roles: [producer, reviewer], name: ann@example.com, groups: [platform]}
          bob: {roles: reviewer, groups: [%s]}
          pat: {roles: reviewer, groups: [platform]}
      """;

  private final Server server;
  private final Api api;
  private final PlainKafka kafka;
  private final Cli cli;

  PrincipalsIT(Server server) {
    this.server = server;
    api = server.api();
    kafka = server.kafka();
    cli = new Cli(Map.of("CORDON_HOME", server.home().toString()));
  }

  @BeforeAll
  void namePrincipals() throws IOException {
    configure("web");
    Wait.until(
        "the server has set Kafka up for them",
        () ->
            kafka
                    .as("ann")
                    .ask(
                        "POST",
                        "/subjects/cordon.tasks.ann-value/versions",
                        Map.of("schema", "\"int\""))
                    .statusCode()
                == 200);
  }

  @AfterAll
  void forgetThem() throws IOException {
    Files.delete(server.home().resolve("config.yaml"));
  }

  @Test
  void theGatesRulesHoldForDecisionsByTopic() {
    api.send(
            "PUT",
            "/v1/policies/by-topic",
            """
            commands: {default: auto_allow}
            review:
              self_approval: actions
              sensitive_approvals: 2
              sensitive_paths: [{kind: ci, approvals: 1, group: platform}]
            """)
        .expect(200);
    String run = "by-principals";
    Map<String, String> task =
        Map.of("id", run, "policy", "by-topic", "commands", "mkdir .ci; echo x > .ci/run");
    kafka.as("ann").send("cordon.tasks.ann", run, Json.bytes(task));
    status(run);
    JsonNode approval = api.pending(run);
    assertThat(api.events(run).get(0).get("by").asString()).isEqualTo("ann@example.com");
    Map<String, String> approve =
        Map.of(
            "approval", approval.get("id").asString(),
            "digest", approval.get("digest").asString(),
            "decision", "approve");

    kafka.as("ann").send("cordon.approval-decisions.ann", run, Json.bytes(approve));
    assertThat(refusal(run, "ann@example.com")).contains("own task");
    kafka.as("reviewer").send(Topics.APPROVAL_DECISIONS, run, Json.bytes(approve));
    assertThat(refusal(run, Topics.APPROVAL_DECISIONS)).contains("does not say who wrote it");

    ProducerRecord<String, byte[]> claiming =
        new ProducerRecord<>("cordon.approval-decisions.bob", run, Json.bytes(approve));
    claiming.headers().add(Topics.IDENTITY_HEADER, "pat (platform)".getBytes(UTF_8));
    kafka.as("bob").send(claiming);
    kafka.as("bob").send(claiming);
    Wait.until("bob has approved", () -> approvers(run).contains("bob"));
    assertThat(api.run(run).get("state").asString()).isEqualTo("in_review");

    kafka.as("pat").send("cordon.approval-decisions.pat", run, Json.bytes(approve));
    api.awaitClosed(run, "delivered");
    assertThat(approvers(run)).containsExactly("bob", "pat");
  }

  @Test
  void aDeadTaskIsSentAgainAsItCameAndMakesOneRun() {
    // A schema's id is one more than the last, so this record names one that is not there yet.
    PlainKafka producer = kafka.as("producer");
    int early = producer.register(Topics.TASKS, withCommands("Earlier")) + 1;
    byte[] value = Frame.wrap(early, new byte[] {8, 't', 'r', 'u', 'e'});
    ProducerRecord<String, byte[]> record = new ProducerRecord<>(Topics.TASKS, "early", value);
    record.headers().add(Topics.ORIGIN_HEADER, "cordon.tasks.ann-0@0".getBytes(UTF_8));
    producer.send(record);

    JsonNode dead = deadLetter("early");
    String id = dead.get("id").asString();
    ConsumerRecord<String, byte[]> raw =
        kafka.as("auditor").read(Topics.DEAD_LETTERS, "early").get(0);
    assertThat(raw.headers().headers(Topics.ORIGIN_HEADER)).hasSize(1);
    assertThat(PlainKafka.header(raw, Topics.ORIGIN_HEADER)).startsWith("cordon.tasks-0@");
    assertThat(PlainKafka.header(raw, "sent.origin")).isEqualTo("cordon.tasks.ann-0@0");
    assertThat(cli.ok("dead-letters", "ls")).contains("early", "no schema has the id");
    assertThat(cli.ok("dead-letters", "show", id))
        .contains("intake", "origin=cordon.tasks.ann-0@0");

    assertThat(producer.register(Topics.TASKS, withCommands("Later"))).isEqualTo(early);
    assertThat(cli.ok("dead-letters", "resend", id)).contains("cordon.tasks again, as intake");
    cli.ok("dead-letters", "resend", id);
    producer.send(Topics.TASKS, "behind", Json.bytes(Map.of("commands", "true")));
    api.awaitClosed(status("behind"), "unchanged");

    String run = status("early");
    api.awaitClosed(run, "unchanged");
    assertThat(api.events(run).get(0).get("by").asString()).isEqualTo("intake");
    assertThat(kafka.read(Topics.TASK_STATUS, "early", TaskStatus.class))
        .flatMap(status -> status.getRun().stream().toList())
        .containsOnly(run);
  }

  @Test
  void aDeadLetterIsNotLentAnIdentityThatItDidNotHave() throws IOException {
    Map<String, String> claim =
        Map.of("approval", "x.change.1", "digest", "d", "decision", "approve", "by", "pat");
    kafka.as("bob").send("cordon.approval-decisions.bob", "claim", Json.bytes(claim));
    kafka.as("cordon-node-local").send(Topics.node("local"), "report", new byte[] {1});
    JsonNode dead = deadLetter("claim");
    assertThat(dead.get("identity").asString()).isEqualTo("bob (web)");
    assertThat(resend(deadLetter("report")).problem(409)).contains("only tasks and decisions");

    configure("platform");
    try {
      assertThat(resend(dead).problem(409)).contains("now acts as bob (platform)");
    } finally {
      configure("web");
    }

    JsonNode newest = api.get("/v1/dead-letters?limit=1").expect(200).json();
    JsonNode next =
        api.get("/v1/dead-letters?limit=1&after=" + newest.get("next").asString()).json();
    assertThat(List.of(newest.at("/items/0/key").asString(), next.at("/items/0/key").asString()))
        .containsExactlyInAnyOrder("claim", "report");
    api.get("/v1/dead-letters/999999").problem(404);
    api.get("/v1/dead-letters?after=x").problem(400);
  }

  @Test
  void kafkaConfigPrintsOnlyLoginsThatThereAre() {
    assertThat(cli.ok("kafka-config", "reviewer", "--principal", "bob", "--format", "java"))
        .contains(
            "username=\"bob\" password=\"" + kafka.logins().password("bob"),
            "\nbasic.auth.user.info=bob:",
            "cordon.approval-decisions.bob");
    assertThat(cli.run("kafka-config", "producer", "--principal", "bob").exits(2).err())
        .contains("no producer 'bob'");
    cli.run("kafka-config", "auditor", "--principal", "cordon-standalone").exits(2);
    cli.run("kafka-config", "admin").exits(2);
  }

  private void configure(String bobsGroup) throws IOException {
    Disk.write(server.home().resolve("config.yaml"), CONFIG.formatted(bobsGroup).getBytes(UTF_8));
  }

  private static Schema withCommands(String name) {
    return SchemaBuilder.record(name).fields().requiredString("commands").endRecord();
  }

  private Api.Answer resend(JsonNode dead) {
    return api.post("/v1/dead-letters/" + dead.get("id").asString() + "/resend", "");
  }

  private JsonNode deadLetter(String key) {
    return Wait.until(
            "a dead letter for " + key,
            () ->
                api.get("/v1/dead-letters")
                    .expect(200)
                    .json()
                    .get("items")
                    .valueStream()
                    .filter(item -> item.path("key").asString("").equals(key))
                    .findFirst(),
            Optional::isPresent)
        .orElseThrow();
  }

  /** The run that the task with a key became. */
  private String status(String key) {
    return kafka
        .as("producer")
        .await(Topics.TASK_STATUS, key, TaskStatus.class, status -> status.getRun().isPresent())
        .getRun()
        .orElseThrow();
  }

  private String refusal(String run, String by) {
    return kafka
        .as("reviewer")
        .await(
            Topics.APPROVAL_REQUESTS,
            run,
            ApprovalNotice.class,
            notice ->
                notice.getNotice() == ApprovalNoticeKind.answer_refused
                    && notice.getBy().equals(Optional.of(by)))
        .getReason()
        .orElseThrow();
  }

  private List<String> approvers(String run) {
    return api.get("/v1/reviews/" + run)
        .json()
        .at("/approval/approved_by")
        .findValuesAsString("name");
  }
}
