package dev.cordon.review.tracker;

import dev.cordon.schemas.run.RunId;
import java.util.Optional;

/** The answer to a webhook, which trackers show in their list of deliveries. */
public record Receipt(Result result, Optional<String> run, Optional<String> reason) {
  /** What became of it. One that is {@code queued} is stored, and is decided later. */
  public enum Result {
    taken,
    duplicate,
    queued,
    ignored,
    refused
  }

  static Receipt of(Result result, RunId run) {
    return new Receipt(result, Optional.of(run.value()), Optional.empty());
  }

  static Receipt because(Result result, String reason) {
    return new Receipt(result, Optional.empty(), Optional.of(reason));
  }
}
