package dev.cordon.review.tracker;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.platform.value.RunId;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.rest.Denied;
import dev.cordon.review.tracker.Receipt.Result;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskSource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Keeps each ask on disk until it is decided. Deciding calls the tracker, which may be slow or
 * down, and GitHub sends a webhook only once.
 */
public final class Asks {
  private static final Duration PATIENCE = Duration.ofDays(1);
  private static final int ANSWER_SECONDS = 5;

  /** An ask, and the id that its run would have. */
  public record Pending(String tracker, String run, Ask ask) {}

  private final Trackers trackers;
  private final Runs runs;
  private final Orders orders;
  private final Submissions submissions;
  private final Replies replies;
  private final Outbox<Pending> pending;
  private final Map<String, CompletableFuture<Receipt>> answers = new ConcurrentHashMap<>();

  public Asks(
      Path folder,
      Trackers trackers,
      Runs runs,
      Submissions submissions,
      Replies replies,
      InstantSource clock)
      throws IOException {
    this.trackers = trackers;
    this.runs = runs;
    this.orders = new Orders(runs);
    this.submissions = submissions;
    this.replies = replies;
    pending = new Outbox<>(folder, Pending.class, PATIENCE, clock, this::handle);
  }

  public Outbox<Pending> outbox() {
    return pending;
  }

  /** Answers well within the ten seconds that a forge waits. */
  Receipt take(Tracker tracker, Ask ask) throws IOException {
    RunId id = Orders.idOf(tracker, ask);
    if (runs.find(id).isPresent()) {
      return Receipt.of(Result.duplicate, id);
    }
    Optional<String> objection = tracker.objection(ask);
    if (objection.isPresent()) {
      return Receipt.because(Result.ignored, objection.get());
    }
    CompletableFuture<Receipt> answer =
        answers.computeIfAbsent(id.value(), unused -> new CompletableFuture<>());
    try {
      pending.add(id.value(), new Pending(tracker.name(), id.value(), ask));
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
      answer(job, Receipt.of(Result.queued, new RunId(job.run())));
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

  private void answer(Pending job, Receipt receipt) {
    CompletableFuture<Receipt> answer = answers.get(job.run());
    if (answer != null) {
      answer.complete(receipt);
    }
  }
}
