package dev.cordon.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalNotice;
import dev.cordon.schemas.avro.ApprovalNoticeKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.schemas.avro.Verdict;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Writer;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Cordon as producers, reviewers and auditors see it from Kafka. */
@ExtendWith(SharedServer.class)
class TopicsIT {
  private final Api api;
  private final PlainKafka kafka;

  TopicsIT(Server server) {
    api = server.api();
    kafka = server.kafka();
  }

  @Test
  void aRunGoesFromTaskToDeliveryByTopicsAlone(@TempDir Path folder) throws IOException {
    try (GitServer origin = new GitServer(Repo.withGreeting(folder))) {
      runByTopicsAlone(origin.url());
    }
  }

  private void runByTopicsAlone(String repo) {
    Task task =
        Task.newBuilder()
            .setSource(new TaskSource("jira", "SHOP-1", null))
            .setRepo(repo)
            .setCommands(List.of(Tasks.EDIT))
            .build();
    kafka.as("producer").send(Topics.TASKS, "ticket", kafka.framed(Topics.TASKS, task));
    String id = status("ticket", RunState.in_review).getRun().orElseThrow();

    assertThat(status("ticket", RunState.in_review).getReviewUrl().orElseThrow())
        .matches("https?://[^/]+/runs/" + id);

    ApprovalNotice waiting = notice(id, ApprovalNoticeKind.waiting);
    assertThat(waiting.getChange().orElseThrow().getPaths().get(0).getPath())
        .isEqualTo("greeting.txt");
    assertThat(waiting.getDeadline().orElseThrow()).isAfter(Instant.now());
    answer(
        id,
        Json.bytes(
            Map.of("approval", waiting.getApproval(), "decision", "approve", "digest", "old")));
    assertThat(notice(id, ApprovalNoticeKind.answer_refused).getReason().orElseThrow())
        .contains("digest");
    String digest = waiting.getRequest().orElseThrow().getDigest();
    answer(
        id,
        kafka.framed(
            Topics.APPROVAL_DECISIONS,
            new ApprovalAnswer(waiting.getApproval(), Verdict.approve, digest, null, null)));

    assertThat(status("ticket", RunState.delivered).getSource()).isEqualTo(task.getSource());
    assertThat(notice(id, ApprovalNoticeKind.settled).getBy()).contains(Topics.APPROVAL_DECISIONS);
    assertThat(kafka.read(Topics.TASK_STATUS, "ticket", TaskStatus.class))
        .map(status -> status.getState().name())
        .containsExactly(
            "queued", "preparing", "running", "capturing", "in_review", "delivering", "delivered");
  }

  @Test
  void foldingARunsRecordsGivesTheStateThatTheApiReports() {
    String id = api.submit(Tasks.of("commands", "date > now", "checks", "whoami"));
    api.approveNext(id);
    api.await(id, "in_review");
    api.approveNext(id);
    JsonNode reported = api.awaitClosed(id, "delivered");

    List<RunEvent> events = kafka.read(Topics.RUNS, id, RunEvent.class);
    Run folded = Fold.replay(events).orElseThrow();

    assertThat(kafka.read(Topics.RUNS, id))
        .allSatisfy(record -> assertThat(record.headers()).hasSize(1))
        .map(record -> PlainKafka.header(record, Topics.TYPE_HEADER))
        .isEqualTo(api.eventTypes(id))
        .startsWith("TaskAccepted")
        .endsWith("RunClosed");
    assertThat(folded.state().name()).isEqualTo(reported.get("state").asString());
    assertThat(folded.round().change().orElseThrow().getTree())
        .isEqualTo(reported.get("tree").asString());
    assertThat(folded.commands().all())
        .map(command -> command.state().name())
        .containsExactly("exited", "denied")
        .isEqualTo(api.get("/v1/runs/" + id + "/commands").json().findValuesAsString("state"));
  }

  @Test
  void anUnreadableRecordIsBuriedWholeAndHoldsUpNothing() {
    int taskSchema = kafka.register(Topics.TASKS, Task.getClassSchema());
    byte[] twoGigabyteString = {2, -2, -1, -1, -1, 15};
    Map<String, byte[]> reasons =
        Map.of(
            "nearest", "{\"source\": {\"key\": \"K\"}, \"comands\": [\"ls\"]}".getBytes(UTF_8),
            "no schema has the id", Frame.wrap(987_654, new byte[] {1}),
            "claims to be longer", Frame.wrap(taskSchema, twoGigabyteString),
            "do not fit", Frame.wrap(taskSchema, new byte[] {0}),
            "over the limit", new byte[300_000],
            "no value", new byte[0]);
    reasons.forEach(
        (key, value) -> {
          ProducerRecord<String, byte[]> record = new ProducerRecord<>(Topics.TASKS, key, value);
          record.headers().add("spring_json_header_types", "{broken".getBytes(UTF_8));
          kafka.send(record);
        });
    kafka.send(Topics.TASKS, "tombstone", null);
    kafka.send(Topics.TASKS, "good", "{\"commands\": \"true\"}".getBytes(UTF_8));

    status("good", RunState.unchanged);
    reasons.forEach(
        (key, value) -> {
          ConsumerRecord<String, byte[]> letter = kafka.read(Topics.DEAD_LETTERS, key).get(0);
          assertThat(letter.value()).isEqualTo(value);
          assertThat(PlainKafka.header(letter, Topics.REASON_HEADER))
              .contains(key.equals("nearest") ? "commands" : key);
          assertThat(status(key, RunState.failed).getRun()).isEmpty();
        });
    assertThat(kafka.read(Topics.DEAD_LETTERS, "tombstone").get(0).value()).isNull();
    assertThat(status("nearest", RunState.failed).getSource().orElseThrow().getKey()).contains("K");
  }

  @Test
  void aTopicIsNoAdmin() {
    kafka.send(Topics.TASKS, "inline", Json.bytes(Tasks.of("commands", "true")));

    assertThat(status("inline", RunState.failed).getFailure().orElseThrow().getCause())
        .isEqualTo("forbidden");
  }

  @Test
  void aNodeCannotDecide() {
    String id = api.submit(Tasks.of("agent", "external"));
    api.begin(id, "held", "date");
    JsonNode approval = api.pending(id);
    Run run = Fold.replay(kafka.read(Topics.RUNS, id, RunEvent.class)).orElseThrow();
    ApprovalDecided forged =
        new ApprovalDecided(
            approval.get("id").asString(),
            ApprovalOutcome.approved,
            approval.get("digest").asString(),
            null,
            List.of(),
            null);
    String topic = Topics.node("local");

    kafka.send(
        topic,
        id,
        kafka.framed(
            topic, new NodeReport(Events.next(run, forged, Writer.node("local"), Instant.now()))));

    Wait.until("a dead letter", () -> !kafka.read(Topics.DEAD_LETTERS, id).isEmpty());
    assertThat(api.eventTypes(id)).doesNotContain("ApprovalDecided");
    api.cancel(id);
  }

  private void answer(String run, byte[] value) {
    kafka.as("reviewer").send(Topics.APPROVAL_DECISIONS, run, value);
  }

  private TaskStatus status(String key, RunState state) {
    return kafka.await(
        Topics.TASK_STATUS, key, TaskStatus.class, status -> status.getState() == state);
  }

  private ApprovalNotice notice(String run, ApprovalNoticeKind kind) {
    return kafka.await(
        Topics.APPROVAL_REQUESTS, run, ApprovalNotice.class, notice -> notice.getNotice() == kind);
  }
}
