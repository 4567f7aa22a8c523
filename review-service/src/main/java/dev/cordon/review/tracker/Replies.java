package dev.cordon.review.tracker;

import dev.cordon.platform.log.Runs;
import dev.cordon.review.forge.Comments;
import dev.cordon.review.markup.Markup;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.outbox.Replica;
import dev.cordon.review.webhook.Heard.Place;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Posts where a run was asked for: once that it began, and once how it ended. */
public final class Replies {
  private static final Duration PATIENCE = Duration.ofDays(3);

  /** The comments owed for a run, or with a {@code refusal} for a task that made none. */
  public record Reply(String tracker, Place place, String run, String refusal) {}

  private final Trackers trackers;
  private final Runs runs;
  private final String publicUrl;
  private final Outbox<Reply> replies;

  public Replies(Replica replica, Trackers trackers, Runs runs, String publicUrl) {
    this.trackers = trackers;
    this.runs = runs;
    this.publicUrl = publicUrl;
    Outbox<Reply> outbox = new Outbox<>("replies", Reply.class, PATIENCE, replica, this::post);
    replies = outbox;
    runs.watch(
        (event, outcome) -> {
          if (outcome instanceof Outcome.Accepted accepted && accepted.run().hasEnded()) {
            outbox.hurry(reply -> reply.run().equals(event.getRun()));
          }
        });
  }

  public Outbox<Reply> outbox() {
    return replies;
  }

  void owe(Reply reply) throws IOException, InterruptedException {
    replies.add(reply.run() + (reply.refusal().isEmpty() ? "" : "/refused"), reply);
  }

  private Optional<Duration> post(Reply reply) throws IOException, InterruptedException {
    Optional<Tracker> tracker = trackers.find(reply.tracker());
    if (tracker.isEmpty()) {
      return Optional.empty();
    }
    Comments comments = tracker.get().desk().comments(reply.place());
    Markup markup = comments.markup();
    if (!reply.refusal().isEmpty()) {
      comments.postOnce(
          reply.run() + reply.refusal(),
          "Cordon started no run.\n\n" + markup.block(reply.refusal()));
      return Optional.empty();
    }
    Run run = runs.find(new RunId(reply.run())).orElseThrow();
    String name = markup.link("Run " + run.id(), publicUrl + "/runs/" + run.id());
    String occasion = run.accepted().getTaskDigest() + run.createdAt();
    if (!run.hasEnded()) {
      comments.postOnce(occasion + " began", name + " has begun.");
      return Optional.of(Duration.ofDays(1));
    }
    // A follow-up's delivery has posted its summary in this very place.
    if (run.state() != RunState.delivered || run.task().getFollows().isEmpty()) {
      comments.postOnce(occasion + " ended", name + " " + outcome(run, markup));
    }
    return Optional.empty();
  }

  private static String outcome(Run run, Markup markup) {
    return switch (run.state()) {
      case delivered -> delivery(run.round().delivery().orElseThrow(), markup);
      case unchanged -> "ended with no change.";
      case rejected ->
          "was rejected in review."
              + run.review()
                  .flatMap(Approval::settlement)
                  .flatMap(Approval.Settlement::comment)
                  .filter(comment -> !comment.isBlank())
                  .map(comment -> "\n\n" + markup.block(comment))
                  .orElse("");
      case failed ->
          "failed."
              + run.failure()
                  .map(it -> "\n\n" + markup.block(it.getCause() + ": " + it.getMessage()))
                  .orElse("");
      case cancelled -> "was cancelled.";
      default -> "expired.";
    };
  }

  private static String delivery(ChangeDelivered delivered, Markup markup) {
    return delivered
        .getPullRequest()
        .map(
            pull ->
                "opened "
                    + markup.link(
                        pull.getDraft() ? "a draft pull request" : "a pull request", pull.getUrl())
                    + ".")
        .or(() -> delivered.getBranch().map(branch -> "pushed the branch " + branch + "."))
        .orElse("was approved, and its patch is ready.");
  }
}
