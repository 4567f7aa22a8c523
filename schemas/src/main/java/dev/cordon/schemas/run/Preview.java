package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import java.time.Instant;
import java.util.Optional;

/** One URL for one port, from its opening until nothing is left of it. */
public record Preview(RunEvent opening, Stage stage, Optional<String> closedFor) {
  /**
   * The steps of a preview, in order. One of the run's own sandbox goes from serving straight to
   * gone; the other stages are those of a throwaway sandbox.
   */
  public enum Stage {
    AWAITS_CHECKOUT,
    STARTING,
    SERVING,
    AWAITS_STOP,
    AWAITS_REMOVAL,
    GONE
  }

  public String id() {
    return request().getPreview();
  }

  public PreviewOpened request() {
    return (PreviewOpened) opening.getBody();
  }

  public int port() {
    return request().getPort();
  }

  /** Whether it shows a captured tree, and not the run's own sandbox. */
  public boolean isOfReview() {
    return request().getTree().isPresent();
  }

  /** Why the URL does not work, if it does not. It stops working before the log says so. */
  public Optional<String> endedFor(Run run, Instant now) {
    if (closedFor.isPresent()) {
      return closedFor;
    }
    if (run.hasEnded()) {
      return Optional.of("the run ended");
    }
    boolean thisRound = opening.getRound() == run.round().number();
    if (isOfReview() && !(thisRound && run.state() == RunState.in_review)) {
      return Optional.of("the review is over");
    }
    if (!isOfReview() && !(thisRound && (run.isAtWork() || run.keeping().isPausing()))) {
      return Optional.of("the work is done");
    }
    return now.isBefore(request().getExpiresAt()) ? Optional.empty() : Optional.of("it expired");
  }

  boolean remains() {
    return stage != Stage.GONE;
  }

  Preview at(Stage next) {
    return new Preview(opening, next, closedFor);
  }
}
