package dev.cordon.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import tools.jackson.databind.JsonNode;

/**
 * Plays the submitter and the reviewer of one story. Like any careful client, it sends a request
 * again when it gets no answer, or one that says to.
 */
final class User {
  static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final Set<Integer> TRY_AGAIN = Set.of(429, 502, 503, 504);
  private static final Set<String> OPEN = Set.of("pending", "running");

  private final Story story;
  private final Team team;
  private final Remote remote;
  private final Ledger ledger;
  private final String path;
  private final Set<String> answered = new HashSet<>();

  User(Story story, Team team, Remote remote, Ledger ledger) {
    this.story = story;
    this.team = team;
    this.remote = remote;
    this.ledger = ledger;
    path = "/v1/runs/" + story.run();
  }

  /** Returns the run once it is closed. */
  JsonNode play() {
    submit();
    if (story.kind() != Story.Kind.SCRIPTED) {
      drive();
    }
    return answerUntil(path, run -> run.get("cleaned").asBoolean());
  }

  private void submit() {
    Map<String, Object> task = new HashMap<>();
    task.put("id", story.run());
    task.put("repo", remote.url());
    task.put("deliver", "branch");
    if (story.kind() == Story.Kind.SCRIPTED) {
      task.put("commands", List.of(story.command("allowed"), story.command("asked")));
    } else {
      task.put("agent", "external");
    }
    if (story.byTopic()) {
      produce(team.producer(), Topics.TASKS + "." + Team.PRODUCER, task);
      ledger.tasks.add(story.run());
      Wait.until(story.run() + " is taken", PATIENCE, () -> get(path), it -> it.status() != 404);
    } else {
      assertThat(post(team.submitter(), "/v1/runs", task).status()).isIn(200, 201);
      ledger.tasks.add(story.run());
    }
  }

  /** A run that a fault has ended refuses the rest with 409. */
  private void drive() {
    for (String name : List.of("allowed", "denied", "asked")) {
      if (isPastWork(answerUntil(path, run -> isReady(run) || isPastWork(run)))) {
        return;
      }
      Map<String, Object> command =
          Map.of("id", name, "command", story.command(name), "wait", false);
      if (order("/commands", command)) {
        answerUntil(path + "/commands/" + name, it -> !OPEN.contains(it.get("state").asString()));
      }
      if (story.kind() == Story.Kind.PAUSED && name.equals("allowed")) {
        pauseAndResume();
      }
    }
    answerUntil(path, run -> isPastWork(run) || (isReady(run) && order("/finish", "")));
  }

  private void pauseAndResume() {
    // A pause that got 202 is still under way, and a resumption would be refused.
    Wait.until(
        story.run() + " has paused, or cannot",
        PATIENCE,
        () -> post(owner(), path + "/pause", ""),
        answer -> answer.status() != 202);
    order("/resume", "");
  }

  private boolean order(String route, Object body) {
    Api.Answer answer = post(owner(), path + route, body);
    assertThat(answer.status()).as("%s%s: %s", path, route, answer.text()).isIn(200, 202, 409);
    return answer.status() != 409;
  }

  /** A run that came by topic belongs to the topic's identity. */
  private Api owner() {
    return story.byTopic() ? team.admin() : team.submitter();
  }

  private static boolean isReady(JsonNode run) {
    return run.get("ready").asBoolean();
  }

  private static boolean isPastWork(JsonNode run) {
    return !Set.of("queued", "preparing", "running", "paused")
        .contains(run.get("state").asString());
  }

  /** Answers the run's approvals until what is at a path meets a condition. */
  private JsonNode answerUntil(String watched, Predicate<JsonNode> condition) {
    return Wait.until(
        watched + " goes on",
        PATIENCE,
        () -> {
          JsonNode run = get(path).expect(200).json();
          for (JsonNode id : run.get("approvals")) {
            if (answered.add(id.asString())) {
              answer(get("/v1/approvals/" + id.asString()).expect(200).json());
            }
          }
          return watched.equals(path) ? run : get(watched).expect(200).json();
        },
        condition);
  }

  private void answer(JsonNode approval) throws IOException {
    boolean change = approval.get("kind").asString().equals("change");
    if (change && story.ending() == Story.Ending.CANCEL) {
      order("/cancel", "");
      return;
    }
    boolean yes = change ? story.ending() == Story.Ending.APPROVE : story.grants();
    if (yes && change) {
      byte[] patch = get("/v1/evidence/" + story.run() + "/patch").expect(200).bytes();
      ledger.approvedTrees.put(story.run(), remote.treeAfter(patch));
    } else if (yes) {
      ledger.granted.add(story.run());
    }
    String id = approval.get("id").asString();
    Map<String, Object> answer = new HashMap<>();
    answer.put("decision", yes ? "approve" : "reject");
    answer.put("digest", approval.get("digest").asString());
    if (story.byTopic()) {
      answer.put("approval", id);
      produce(team.answerer(), Topics.APPROVAL_DECISIONS + "." + Team.REVIEWER, answer);
    } else {
      Api.Answer told = post(team.reviewer(), "/v1/approvals/" + id + "/decision", answer);
      assertThat(told.status()).as("%s: %s", id, told.text()).isIn(200, 409);
      if (told.status() == 409) {
        return;
      }
    }
    ApprovalOutcome outcome = yes ? ApprovalOutcome.approved : ApprovalOutcome.rejected;
    ledger.answers.add(new Ledger.Answer(story.run(), id, outcome, !story.byTopic()));
  }

  private void produce(Producer<String, byte[]> producer, String topic, Object value) {
    try {
      for (int copy = story.twice() ? 2 : 1; copy > 0; copy--) {
        producer.send(new ProducerRecord<>(topic, story.run(), Json.bytes(value))).get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private Api.Answer get(String route) {
    return insist(route, () -> team.reviewer().get(route));
  }

  /** The first answer. */
  private Api.Answer post(Api api, String route, Object body) {
    Api.Answer answer = insist(route, () -> api.post(route, body));
    if (story.twice()) {
      insist(route, () -> api.post(route, body));
    }
    return answer;
  }

  static Api.Answer insist(String route, Supplier<Api.Answer> request) {
    return Wait.until(route + " is answered", PATIENCE, () -> attempt(request), Optional::isPresent)
        .orElseThrow();
  }

  private static Optional<Api.Answer> attempt(Supplier<Api.Answer> request) {
    try {
      return Optional.of(request.get()).filter(answer -> !TRY_AGAIN.contains(answer.status()));
    } catch (UncheckedIOException brokenOff) {
      return Optional.empty();
    }
  }
}
