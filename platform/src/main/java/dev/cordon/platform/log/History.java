package dev.cordon.platform.log;

import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.store.EventTable;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the stored events of any run, open or closed. */
public final class History {
  private static final int PAGE = 200;

  /** Takes events one at a time. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Entry entry) throws IOException;
  }

  private final EventTable table;
  private final Codec codec;

  public History(EventTable table, Codec codec) {
    this.table = table;
    this.codec = codec;
  }

  /** The next few events after {@code seq}; none when there are no more yet. */
  public List<Entry> after(RunId run, int seq) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (EventTable.Row row : table.after(run.value(), seq, PAGE)) {
      entries.add(entry(row));
    }
    return entries;
  }

  /** Visits the events that led to exactly this state, without holding them all. */
  public void forEach(Run run, Visitor visitor) throws IOException {
    forEach(run.id(), run.events(), visitor);
  }

  Optional<Run> fold(RunId id) throws IOException {
    List<RunEvent> events = new ArrayList<>();
    forEach(id, Integer.MAX_VALUE, entry -> events.add(entry.event()));
    return Fold.replay(events);
  }

  Optional<Entry> at(Received received) throws IOException {
    Optional<EventTable.Row> row = table.at(received.partition(), received.offset());
    return row.isPresent() ? Optional.of(entry(row.get())) : Optional.empty();
  }

  private void forEach(RunId run, int last, Visitor visitor) throws IOException {
    int seq = 0;
    for (List<Entry> page = after(run, 0); !page.isEmpty(); page = after(run, seq)) {
      for (Entry entry : page) {
        if (entry.seq() > last) {
          return;
        }
        visitor.visit(entry);
        seq = entry.seq();
      }
    }
  }

  private Entry entry(EventTable.Row row) throws IOException {
    return new Entry(
        row.seq(), codec.decode(row.value(), RunEvent.class), row.was(), row.state(), row.value());
  }
}
