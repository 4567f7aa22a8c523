package dev.cordon.review.tracker;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.review.webhook.Dialect;
import dev.cordon.review.webhook.Heard.Ask;
import java.util.List;
import java.util.Optional;

/** An entry under {@code trackers}, which is served at {@code /webhooks/NAME}. */
record Tracker(
    String name,
    Dialect dialect,
    SecretFile secret,
    Desk desk,
    List<Route> routes,
    Optional<FollowUps> followUps) {

  /**
   * Which comments on Cordon's pull requests start a run.
   *
   * @param anyOnDrafts whether on a draft every comment does, with the command or not
   */
  record FollowUps(Keyword command, boolean anyOnDrafts, Allowed allowed) {}

  Optional<Route> routeOf(Ask ask) {
    return routes.stream().filter(route -> route.takes(ask)).findFirst();
  }

  /** Why an ask is of no interest, as far as that shows with no call to the tracker. */
  Optional<String> objection(Ask ask) {
    if (!desk.serves(ask.place().project())) {
      return Optional.of("the forge's entry is not for this project");
    }
    if (ask.place().pull()) {
      return followUps.isPresent() ? Optional.empty() : Optional.of("follow-ups are off");
    }
    return routeOf(ask).isPresent()
        ? Optional.empty()
        : Optional.of("no route takes this " + (ask.labels().isEmpty() ? "comment" : "label"));
  }
}
