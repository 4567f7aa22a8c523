package dev.cordon.platform.log;

import dev.cordon.platform.bus.Bus;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.Optional;

/**
 * Tells the outside of accepted events, at least once and in each run's order. Kafka keeps the
 * place that a consumer group has reached, so rebuilding the tables announces nothing again.
 */
public final class Announcements {
  /** Sends whatever follows from an event. */
  @FunctionalInterface
  public interface Announcer {
    /** {@code run} is the state now, which may be later than the entry. */
    void announce(Entry entry, Run run) throws IOException, InterruptedException;
  }

  private final Bus bus;
  private final Runs runs;

  public Announcements(Bus bus, Runs runs) {
    this.bus = bus;
    this.runs = runs;
  }

  public void open(String group, Announcer announcer) {
    bus.shareAtLeisure(
        Topics.RUNS,
        group,
        received -> {
          Optional<Entry> entry = runs.awaitEntry(received);
          if (entry.isPresent()) {
            RunId id = new RunId(entry.get().event().getRun());
            announcer.announce(entry.get(), runs.find(id).orElseThrow());
          }
        });
  }
}
