package dev.cordon.review.fate;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.log.Entry;
import dev.cordon.platform.log.Runs;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.forge.Pull;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.outbox.Replica;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.FollowUpKind;
import dev.cordon.schemas.avro.PullRequest;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/**
 * Writes {@code cordon.follow-ups}. The facts come from the forge's API; a webhook only says when
 * to look, so one that is lost or replayed changes nothing.
 */
public final class Fates {
  private static final Duration PATIENCE = Duration.ofDays(30);
  private static final Duration MAY_REOPEN = Duration.ofDays(30);
  private static final Duration FRESH = Duration.ofDays(1);
  private static final int STALE_FACTOR = 12;

  /** Where a replica tells the leader of the last webhook. */
  private static final String CHANGED = "pull-changed";

  /** A pull request that has been open, or closed and not merged, since a time. */
  public record Watch(
      String run, String repo, String project, long number, boolean open, Instant since) {
    String id() {
      return run + "/" + (open ? "open/" : "closed/") + since;
    }

    Watch flipped(Instant at) {
      return new Watch(run, repo, project, number, !open, at);
    }
  }

  private record Changed(String project, long number) {}

  private final Replica replica;
  private final Forges forges;
  private final Runs runs;
  private final Bus bus;
  private final Codec codec;
  private final InstantSource clock;
  private final Outbox<Watch> watches;

  public Fates(Replica replica, Forges forges, Runs runs, Bus bus, Codec codec) {
    this.forges = forges;
    this.runs = runs;
    this.bus = bus;
    this.codec = codec;
    this.replica = replica;
    this.clock = replica.clock();
    watches = new Outbox<>("watches", Watch.class, PATIENCE, replica, this::look);
    replica.state().watch(CHANGED, Changed.class, (name, last) -> last.ifPresent(this::hurryHere));
  }

  public Outbox<Watch> outbox() {
    return watches;
  }

  public void announce(Entry entry, Run run) throws IOException, InterruptedException {
    if (entry.event().getBody() instanceof ChangeDelivered delivered
        && delivered.getPullRequest().isPresent()) {
      PullRequest pull = delivered.getPullRequest().get();
      Watch watch =
          new Watch(
              run.id().value(),
              run.task().getRepo().orElseThrow(),
              pull.getProject(),
              pull.getNumber(),
              true,
              entry.event().getAt());
      watches.add(watch.id(), watch);
    }
  }

  /** Looks at a pull request now, and says whether it is one that is watched. */
  public boolean hurry(String project, long number) throws IOException, InterruptedException {
    Changed pull = new Changed(project, number);
    boolean watched = hurryHere(pull);
    if (watched && !replica.ownership().leads()) {
      replica.state().put(CHANGED, pull);
    }
    return watched;
  }

  private boolean hurryHere(Changed pull) {
    return watches.hurry(
        it -> it.number() == pull.number() && it.project().equalsIgnoreCase(pull.project()));
  }

  private Optional<Duration> look(Watch watch) throws IOException, InterruptedException {
    if (runs.findOpen(new RunId(watch.run())).isPresent()) {
      return Optional.of(Duration.ofSeconds(1)); // A follow-up comes after the run's last event.
    }
    Forges.Found found = forges.of(watch.repo());
    Pull pull = found.project().pull(watch.number());
    boolean merged = pull.ending().filter(Pull.Ending::merged).isPresent();
    if (merged || pull.isOpen() != watch.open()) {
      FollowUp fact = factOf(watch, pull);
      bus.send(codec.letter(Topics.FOLLOW_UPS, watch.run(), fact));
      if (!merged) {
        Watch next = watch.flipped(fact.getAt());
        watches.add(next.id(), next);
      }
      return Optional.empty();
    }
    Duration age = Duration.between(watch.since(), clock.instant());
    return !watch.open() && age.compareTo(MAY_REOPEN) > 0
        ? Optional.empty()
        : Optional.of(
            found.forge().poll().multipliedBy(age.compareTo(FRESH) < 0 ? 1 : STALE_FACTOR));
  }

  /** The id comes from the state that was left, so it is the same at every try. */
  private static FollowUp factOf(Watch watch, Pull pull) {
    FollowUpKind kind =
        pull.ending()
            .map(end -> end.merged() ? FollowUpKind.merged : FollowUpKind.closed)
            .orElse(FollowUpKind.reopened);
    return FollowUp.newBuilder()
        .setId(kind == FollowUpKind.merged ? "merged" : kind + "-" + watch.since().toEpochMilli())
        .setRun(watch.run())
        .setKind(kind)
        .setBy(pull.ending().flatMap(Pull.Ending::by).orElse(null))
        .setCommit(pull.ending().flatMap(Pull.Ending::commit).orElse(null))
        .setHead(pull.head())
        .setUrl(pull.url())
        .setAt(pull.ending().map(Pull.Ending::at).orElse(pull.updated()))
        .build();
  }
}
