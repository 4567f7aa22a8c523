package dev.cordon.review.http;

import dev.cordon.platform.service.Settings;
import dev.cordon.review.delivery.PullRequests;
import dev.cordon.review.fate.Fates;
import dev.cordon.review.forge.ForgeEntry;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.notify.Notifier;
import dev.cordon.review.notify.Target;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.tracker.Asks;
import dev.cordon.review.tracker.Replies;
import dev.cordon.review.tracker.Trackers;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows an admin what is configured, or what is wrong with it, and which calls keep failing. */
@RestController
public class ForgeRoutes {
  private static final int MAX_TROUBLES = 100;

  record Overview(
      List<Forge> forges,
      List<Tracker> trackers,
      List<Notified> notifications,
      List<Trouble> retrying) {}

  record Forge(String name, ForgeEntry.Kind kind, URI url, URI apiUrl, List<String> projects) {}

  record Tracker(String name, String webhookUrl) {}

  record Notified(String name, String host) {}

  record Trouble(String kind, String id, Optional<Instant> due, String problem) {}

  private final Forges forges;
  private final Trackers trackers;
  private final Notifier notifier;
  private final PullRequests pullRequests;
  private final String publicUrl;
  private final Map<String, Outbox<?>> outboxes = new TreeMap<>();

  ForgeRoutes(
      Forges forges,
      Trackers trackers,
      Asks asks,
      Replies replies,
      Fates fates,
      Notifier notifier,
      PullRequests pullRequests,
      Settings settings) {
    this.pullRequests = pullRequests;
    this.forges = forges;
    this.trackers = trackers;
    this.notifier = notifier;
    publicUrl = settings.publicUrl();
    outboxes.put("webhook", asks.outbox());
    outboxes.put("comment", replies.outbox());
    outboxes.put("watch", fates.outbox());
    outboxes.put("notification", notifier.outbox());
  }

  @GetMapping("/v1/forges")
  Overview overview() throws IOException {
    List<ForgeEntry> entries = forges.entries();
    List<Target> targets = notifier.targets();
    entries.forEach(entry -> entry.secret().text());
    targets.forEach(target -> target.secret().ifPresent(secret -> secret.text()));
    return new Overview(
        entries.stream()
            .map(
                it -> new Forge(it.name(), it.kind(), it.url(), it.api(), it.projects().patterns()))
            .toList(),
        trackers.check().stream()
            .map(name -> new Tracker(name, publicUrl + "/webhooks/" + name))
            .toList(),
        targets.stream().map(it -> new Notified(it.name(), it.address().getHost())).toList(),
        troubles());
  }

  private List<Trouble> troubles() {
    List<Trouble> troubles = new ArrayList<>();
    pullRequests.problems().entrySet().stream()
        .limit(MAX_TROUBLES)
        .forEach(
            it ->
                troubles.add(
                    new Trouble("delivery", it.getKey().value(), Optional.empty(), it.getValue())));
    outboxes.forEach(
        (kind, outbox) ->
            outbox.jobs().stream()
                .filter(job -> job.problem().isPresent())
                .limit(MAX_TROUBLES)
                .forEach(
                    job ->
                        troubles.add(
                            new Trouble(
                                kind,
                                job.id(),
                                Optional.of(job.due()),
                                job.problem().orElseThrow()))));
    return troubles;
  }
}
