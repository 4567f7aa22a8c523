package dev.cordon.platform.service;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.ReadOnlyBus;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Signals;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.RunList;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds this process's tables again from the topics, beside the ones in use, and then swaps them
 * in. It reads through a bus that cannot write, and nothing watches its fold, so no work follows
 * from it. If it fails, the tables in use stay.
 */
public final class Rebuilder {
  private static final Logger LOG = LoggerFactory.getLogger(Rebuilder.class);

  /** The topics that the tables are made from. */
  static final List<String> TOPICS =
      List.of(Topics.CLOSED_RUNS, Topics.RUNS, Topics.OUTPUT, Topics.EVIDENCE_INDEX);

  /** What the new tables hold. */
  public record Rebuilt(long runs, long events) {}

  private final Settings settings;
  private final ClientProperties kafka;
  private final Codec codec;
  private final Database database;
  private final Runs runs;

  Rebuilder(Settings settings, ClientProperties kafka, Codec codec, Database database, Runs runs) {
    this.settings = settings;
    this.kafka = kafka;
    this.codec = codec;
    this.database = database;
    this.runs = runs;
  }

  public synchronized Rebuilt rebuild() throws IOException, InterruptedException {

    try (ReadOnlyBus bus = new ReadOnlyBus(kafka.values());
        Database fresh = database.draft()) {
      keepUp(bus);
      fill(bus, fresh);
      RunList counted = new RunList(fresh);
      Rebuilt rebuilt = new Rebuilt(counted.runs(), counted.events());
      keepUp(bus); // So that little is left to read while everything waits.
      runs.reloadAfter(() -> database.replaceWith(fresh, () -> keepUp(bus)));
      LOG.info("{} has rebuilt its tables, with {} runs", settings.process(), rebuilt.runs());
      return rebuilt;
    } finally {
      database.dropDraft();
    }
  }

  /** The same readers that a process starts with. Each returns when it has read all. */
  private void fill(Bus bus, Database fresh) throws IOException, InterruptedException {
    Signals unheard = new Signals();
    new Runs(bus, codec, fresh, unheard);
    new Outputs(bus, codec, fresh, unheard);
    new IndexLog(bus, codec, fresh);
  }

  /** Reads exactly as far as the tables in use have, since their readers go on from there. */
  private void keepUp(ReadOnlyBus bus) throws IOException {
    for (String topic : TOPICS) {
      bus.moveEnds(topic, database.offsets(topic));
    }
  }
}
