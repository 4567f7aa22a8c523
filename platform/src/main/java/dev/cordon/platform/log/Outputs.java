package dev.cordon.platform.log;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.OutputTable;
import dev.cordon.platform.store.TraceTable;
import dev.cordon.platform.store.TrafficTable;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The output of every command, kept by reading {@code cordon.output}. */
public final class Outputs {
  private static final Logger LOG = LoggerFactory.getLogger(Outputs.class);
  private static final int PAGE = 16;

  /** Takes records one at a time. */
  @FunctionalInterface
  public interface Visitor<T> {
    void visit(T record) throws IOException;
  }

  /** Takes a chunk of traffic, and its record's value as it was written. */
  @FunctionalInterface
  public interface TrafficVisitor {
    void visit(TrafficChunk chunk, byte[] value) throws IOException;
  }

  private final Bus bus;
  private final Codec codec;
  private final Database database;
  private final OutputTable table;
  private final TraceTable traces;
  private final TrafficTable traffic;
  private final Signals signals;
  private final Progress progress;

  public Outputs(Bus bus, Codec codec, Database database, Signals signals) throws IOException {
    this.bus = bus;
    this.codec = codec;
    this.database = database;
    this.table = new OutputTable(database);
    this.traces = new TraceTable(database);
    this.traffic = new TrafficTable(database);
    this.signals = signals;
    Map<Integer, Long> from = bus.resume(Topics.OUTPUT, database.offsets(Topics.OUTPUT));
    progress = new Progress(from);
    bus.follow(Topics.OUTPUT, from, this::store);
  }

  /** Waits until all that the topic holds now is stored. */
  public void catchUp() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.OUTPUT));
  }

  /** Waits for the last chunk that a summary counts. Output travels apart from events. */
  public void awaitWhole(RunId run, String command, OutputSummary part)
      throws IOException, InterruptedException {
    int last = part.getChunks() - 1;
    if (last >= 0) {
      signals.await(
          run,
          Duration.ofSeconds(10),
          () -> table.has(run, command, last) ? Optional.of(true) : Optional.empty());
    }
  }

  /** Visits a command's chunks from the one numbered {@code from}, and returns the next number. */
  public int forEach(RunId run, String command, int from, Visitor<OutputChunk> visitor)
      throws IOException {
    int next = from;
    List<OutputChunk> page;
    do {
      page = table.from(run, command, next, PAGE);
      for (OutputChunk chunk : page) {
        visitor.visit(chunk);
        next = chunk.getSequence() + 1;
      }
    } while (page.size() == PAGE);
    return next;
  }

  /** Visits a command's traces in order. */
  public void forEachTrace(RunId run, String command, Visitor<Trace> visitor) throws IOException {
    int next = 0;
    List<byte[]> page;
    do {
      page = traces.from(run, command, next, PAGE);
      for (byte[] value : page) {
        Trace trace = (Trace) codec.decode(value, RunOutput.class).getBody();
        visitor.visit(trace);
        next = trace.getSequence() + 1;
      }
    } while (page.size() == PAGE);
  }

  /** Visits all of a run's traffic, sandbox by sandbox. */
  public void forEachTraffic(RunId run, TrafficVisitor visitor) throws IOException {
    for (int sandbox : traffic.sandboxes(run)) {
      forEachTraffic(run, sandbox, visitor);
    }
  }

  /** Visits a sandbox's traffic in order. */
  public void forEachTraffic(RunId run, int sandbox, TrafficVisitor visitor) throws IOException {
    for (Optional<byte[]> value = traffic.next(run, sandbox, 0); value.isPresent(); ) {
      TrafficChunk chunk = (TrafficChunk) codec.decode(value.get(), RunOutput.class).getBody();
      visitor.visit(chunk, value.get());
      value = traffic.next(run, sandbox, chunk.getSequence() + 1L);
    }
  }

  private void store(Received received) throws IOException {
    Optional<RunOutput> output = read(received);
    database.advance(
        received,
        () -> {
          if (output.isPresent() && output.get().getBody() instanceof OutputChunk chunk) {
            table.add(output.get().getRun(), chunk);
          } else if (output.isPresent() && output.get().getBody() instanceof TrafficChunk chunk) {
            traffic.add(
                output.get().getRun(), chunk, Objects.requireNonNull(received.letter().value()));
          } else if (output.isPresent() && output.get().getBody() instanceof Trace trace) {
            traces.add(
                output.get().getRun(), trace, Objects.requireNonNull(received.letter().value()));
          }
        });
    progress.passed(received);
    output.ifPresent(stored -> signals.ring(stored.getRun()));
  }

  /**
   * Its records come from nodes, so a bad record must not stop it. The seal names what is missing.
   */
  private Optional<RunOutput> read(Received received) throws IOException {
    try {
      return Optional.of(codec.decodeForeign(received.letter().value(), RunOutput.class));
    } catch (Unreadable e) {
      LOG.warn("Passing over {}: {}", received.origin(), e.getMessage());
      return Optional.empty();
    }
  }
}
