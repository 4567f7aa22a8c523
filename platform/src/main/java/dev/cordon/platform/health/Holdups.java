package dev.cordon.platform.health;

import dev.cordon.platform.bus.Received;
import dev.cordon.platform.logging.RunTag;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The records that listeners have in hand. None is ever skipped, so one that stays must show. */
public final class Holdups {
  /** The name of a reader that is in no group, and on whose state the process's answers depend. */
  public static final String FOLLOWER = "follower";

  private static final Duration FAILING = Duration.ofSeconds(2);
  private static final Duration HANGING = Duration.ofSeconds(60);

  /** A reader that cannot get past a record. */
  public record Stuck(String topic, String reader, String place) {
    public boolean isFollower() {
      return reader.equals(FOLLOWER);
    }
  }

  private final InstantSource clock;
  private final Set<Hold> held = ConcurrentHashMap.newKeySet();

  public Holdups(InstantSource clock) {
    this.clock = clock;
  }

  /** Until it is closed, what the thread logs names the record's run. */
  public Hold hold(String reader, Received received) {
    RunTag.setByKey(received.letter().topic(), received.letter().key());
    Hold hold = new Hold(reader, received);
    held.add(hold);
    return hold;
  }

  public List<Stuck> stuck() {
    Instant now = clock.instant();
    return held.stream()
        .filter(hold -> now.isAfter(hold.since.plus(hold.failed ? FAILING : HANGING)))
        .map(hold -> new Stuck(hold.record.letter().topic(), hold.reader, hold.record.origin()))
        .toList();
  }

  /** One record, from the first try to the last. */
  public final class Hold implements AutoCloseable {
    private final String reader;
    private final Received record;
    private final Instant since = clock.instant();
    private volatile boolean failed;

    private Hold(String reader, Received record) {
      this.reader = reader;
      this.record = record;
    }

    public void failed() {
      failed = true;
    }

    @Override
    public void close() {
      held.remove(this);
      RunTag.clear();
    }
  }
}
