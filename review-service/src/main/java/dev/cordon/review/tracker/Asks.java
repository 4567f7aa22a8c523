package dev.cordon.review.tracker;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.ServiceState;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.outbox.Replica;
import dev.cordon.review.rest.Denied;
import dev.cordon.review.tracker.Receipt.Result;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Keeps each ask on Kafka until it is decided. Deciding calls the tracker, which may be slow or
 * down, and GitHub sends a webhook only once.
 */
public final class Asks {
  private static final Duration PATIENCE = Duration.ofDays(1);
  private static final int ANSWER_SECONDS = 5;
  private static final int MAX_BYTES = 512 * 1024;

  /** Where the leader tells its last decision to the replica that took the webhook. */
  private static final String DECIDED = "ask-decided";

  /** An ask, and the id that its run would have. */
  public record Pending(String tracker, String run, Ask ask) {}

  private record Decided(String run, Receipt receipt) {}

  private final ServiceState state;
  private final Trackers trackers;
  private final Runs runs;
  private final Orders orders;
  private final Submissions submissions;
  private final Replies replies;
  private final Outbox<Pending> pending;
  private final Map<String, CompletableFuture<Receipt>> answers = new ConcurrentHashMap<>();

  public Asks(
      Replica replica, Trackers trackers, Runs runs, Submissions submissions, Replies replies) {
    this.trackers = trackers;
    this.runs = runs;
    this.orders = new Orders(runs);
    this.submissions = submissions;
    this.replies = replies;
    state = replica.state();
    pending = new Outbox<>("asks", Pending.class, PATIENCE, replica, this::handle);
    state.watch(DECIDED, Decided.class, (name, last) -> last.ifPresent(this::answerHere));
  }

  public Outbox<Pending> outbox() {
    return pending;
  }

  /** Answers well within the ten seconds that a forge waits. */
  Receipt take(Tracker tracker, Ask ask) throws IOException, InterruptedException {
    RunId id = Orders.idOf(tracker, ask);
    if (runs.find(id).isPresent()) {
      return Receipt.of(Result.duplicate, id);
    }
    Optional<String> objection = tracker.objection(ask);
    if (objection.isPresent()) {
      return Receipt.because(Result.ignored, objection.get());
    }
    Pending job = new Pending(tracker.name(), id.value(), ask);
    if (Json.bytes(job).length > MAX_BYTES) {
      return Receipt.because(Result.refused, "the issue and the comment are over 512 KiB");
    }
    CompletableFuture<Receipt> answer =
        answers.computeIfAbsent(id.value(), unused -> new CompletableFuture<>());
    try {
      pending.add(id.value(), job);
      return answer
          .completeOnTimeout(Receipt.of(Result.queued, id), ANSWER_SECONDS, TimeUnit.SECONDS)
          .join();
    } finally {
      answers.remove(id.value(), answer);
    }
  }

  private Optional<Duration> handle(Pending job) throws IOException, InterruptedException {
    Optional<Tracker> tracker = trackers.find(job.tracker());
    if (tracker.isEmpty()) {
      return Optional.empty();
    }
    if (job.ask().place().pull() && mustWait(tracker.get(), job)) {
      answerHere(new Decided(job.run(), Receipt.of(Result.queued, new RunId(job.run()))));
      return Optional.of(Duration.ofSeconds(1));
    }
    try {
      answer(job, decide(tracker.get(), job));
    } catch (Denied e) {
      if (e.status() != 404) {
        throw e;
      }
      answer(
          job,
          Receipt.because(Result.ignored, "it is gone, or hidden from Cordon: " + e.getMessage()));
    }
    return Optional.empty();
  }

  /** The comments on one pull request take turns, so each starts from the last one's commit. */
  private boolean mustWait(Tracker tracker, Pending job) {
    Optional<String> key = Optional.of(tracker.desk().keyOf(job.ask().place()));
    return runs.open().stream()
            .filter(run -> !run.hasEnded() && !run.id().value().equals(job.run()))
            .map(run -> run.task())
            .anyMatch(
                task ->
                    task.getFollows().isPresent()
                        && task.getSource().flatMap(TaskSource::getKey).equals(key))
        || pending.jobs().stream()
            .map(Outbox.Job::work)
            .takeWhile(other -> !other.run().equals(job.run()))
            .anyMatch(other -> other.ask().place().equals(job.ask().place()));
  }

  private Receipt decide(Tracker tracker, Pending job) throws IOException, InterruptedException {
    RunId id = new RunId(job.run());
    Optional<String> refusal = Optional.empty();
    if (runs.find(id).isEmpty()) {
      Orders.Order order = orders.decide(tracker, job.ask());
      if (order instanceof Orders.Ignore ignore) {
        return Receipt.because(Result.ignored, ignore.reason());
      }
      refusal =
          order instanceof Orders.Submit submit
              ? submit(submit.task())
              : Optional.of(((Orders.Refuse) order).reason());
    }
    replies.owe(new Replies.Reply(job.tracker(), job.ask().place(), job.run(), refusal.orElse("")));
    return refusal
        .map(reason -> Receipt.because(Result.refused, reason))
        .orElse(Receipt.of(Result.taken, id));
  }

  private Optional<String> submit(Task task) throws IOException, InterruptedException {
    try {
      return submissions.submit(TaskReader.check("task", task));
    } catch (InputError e) {
      return Optional.of(e.problem());
    }
  }

  private void answer(Pending job, Receipt receipt) throws IOException, InterruptedException {
    Decided decided = new Decided(job.run(), receipt);
    if (!answerHere(decided)) {
      state.put(DECIDED, decided);
    }
  }

  /** Says whether a request at this replica was waiting. */
  private boolean answerHere(Decided decided) {
    CompletableFuture<Receipt> answer = answers.get(decided.run());
    return answer != null && answer.complete(decided.receipt());
  }
}
