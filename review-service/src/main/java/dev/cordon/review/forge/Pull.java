package dev.cordon.review.forge;

import dev.cordon.review.rest.Rest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A pull request as its forge shows it now.
 *
 * @param branch where its commits come from; empty when that is in another repository
 * @param head that branch's newest commit
 * @param ending none while it is open
 */
public record Pull(
    long number,
    String url,
    String branch,
    String head,
    String base,
    boolean draft,
    String text,
    Instant updated,
    Optional<Ending> ending) {

  /**
   * How a pull request was merged or closed.
   *
   * @param commit what it became on its base, if it was merged
   */
  public record Ending(boolean merged, Optional<String> by, Instant at, Optional<String> commit) {}

  /** A pull request to be opened. */
  public record Proposal(String branch, String base, String title, String text, boolean draft) {}

  public Pull {
    if (number <= 0 || url.isEmpty()) {
      throw new IllegalArgumentException("the forge's answer is not a pull request");
    }
  }

  public boolean isOpen() {
    return ending.isEmpty();
  }

  static Instant time(JsonNode pull, String... pointers) {
    return OffsetDateTime.parse(
            Rest.first(pull, pointers)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "the forge's pull request has no " + String.join(" or ", pointers))))
        .toInstant();
  }
}
