package dev.cordon.evidence.replay;

import dev.cordon.evidence.archive.Original;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.network.TrafficDigest;
import dev.cordon.platform.output.OutputDigest;
import dev.cordon.platform.output.TraceDigest;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One run's timeline: its events, the proposals that the fold refused, and its output, each part of
 * which stands just before the event that gives its digest.
 */
public final class RunReplay implements Closeable {
  private static final int ALL = Integer.MAX_VALUE;

  /** Takes the timeline's lines, as plain values for JSON. */
  @FunctionalInterface
  public interface Sink {
    void write(Map<String, @Nullable Object> line) throws IOException;
  }

  private record Step(RunEvent event, Optional<String> refusal) {}

  private final List<Step> steps = new ArrayList<>();
  private final Spool spool;
  private Optional<Run> run = Optional.empty();
  private int gaps;

  /** Output waits in {@code scratch}, so its size takes no memory. */
  public RunReplay(Path scratch) throws IOException {
    spool = new Spool(scratch);
  }

  /** None until the run's first event has come. */
  public Optional<Standing> standing() {
    return run.map(known -> Standing.of(known, steps.size() - known.events()));
  }

  /** Writes the timeline, which can be done once, and says how many gaps it has. */
  public int writeTo(Sink sink) throws IOException {
    int seq = 0;
    for (Step step : steps) {
      Map<String, @Nullable Object> line;
      if (step.refusal().isEmpty()) {
        recordsBefore(step.event().getBody(), sink);
        line = AvroJson.ofEvent(++seq, step.event());
      } else {
        line = AvroJson.ofEvent(0, step.event());
        line.remove("seq");
        line.put("refused", step.refusal().get());
      }
      sink.write(line);
    }
    // No event vouches for these: their command is still running, or was lost.
    for (Class<?> type : List.of(OutputChunk.class, Trace.class, TrafficChunk.class)) {
      for (String series : spool.series(type)) {
        spool.take(type, series, ALL, written -> write(written, false, sink));
      }
    }
    return gaps;
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  void event(RunEvent event) {
    Outcome outcome =
        run.filter(known -> !known.id().value().equals(event.getRun())).isPresent()
            ? new Outcome.Refused("it is another run's")
            : Fold.apply(run, event);
    if (outcome instanceof Outcome.Accepted accepted) {
      run = Optional.of(accepted.run());
      steps.add(new Step(event, Optional.empty()));
    } else if (outcome instanceof Outcome.Refused refused) {
      steps.add(new Step(event, Optional.of(refused.reason())));
    }
  }

  /** Takes a {@code RunOutput} as it was written, since traffic's digest is over those bytes. */
  void output(Original written) throws IOException {
    Object body = written.decode(RunOutput.class).getBody();
    if (body instanceof OutputChunk chunk) {
      spool.add(OutputChunk.class, chunk.getCommand(), chunk.getSequence(), written);
    } else if (body instanceof Trace trace) {
      spool.add(Trace.class, trace.getCommand(), trace.getSequence(), written);
    } else if (body instanceof TrafficChunk chunk) {
      spool.add(
          TrafficChunk.class, String.valueOf(chunk.getSandbox()), chunk.getSequence(), written);
    }
  }

  private void recordsBefore(Object body, Sink sink) throws IOException {
    if (body instanceof CommandEnded ended && ended.getOutput().isPresent()) {
      command(ended.getCommand(), ended.getOutput().get(), sink);
    } else if (body instanceof RemnantsEnded ended) {
      command(ended.getCommand(), ended.getOutput(), sink);
    } else if (body instanceof TrafficRecorded summary) {
      traffic(summary, sink);
    }
  }

  private void traffic(TrafficRecorded summary, Sink sink) throws IOException {
    String sandbox = String.valueOf(summary.getSandbox());
    TrafficDigest digest = new TrafficDigest();
    spool.take(
        TrafficChunk.class,
        sandbox,
        summary.getChunks(),
        written -> {
          digest.add(Frame.wrap(0, written.avro()));
          write(written, true, sink);
        });
    check(digest.finish().equals(summary.getDigest()), "The traffic of sandbox " + sandbox, sink);
  }

  private void command(String id, OutputSummary part, Sink sink) throws IOException {
    OutputDigest output = new OutputDigest();
    spool.take(
        OutputChunk.class,
        id,
        part.getChunks(),
        written -> output.add((OutputChunk) write(written, true, sink)));
    check(output.finish().toString().equals(part.getDigest()), "The output of " + id, sink);
    TraceDigest traces = new TraceDigest();
    spool.take(
        Trace.class,
        id,
        part.getTraces(),
        written -> traces.add((Trace) write(written, true, sink)));
    check(
        part.getTraceDigest().map(traces.finish().toString()::equals).orElse(true),
        "The trace of " + id,
        sink);
  }

  private void check(boolean matches, String what, Sink sink) throws IOException {
    if (!matches) {
      gaps++;
      Map<String, @Nullable Object> line = new LinkedHashMap<>();
      line.put("type", "Gap");
      line.put(
          "reason", what + " is missing in part, or is not what the next event's digest says.");
      sink.write(line);
    }
  }

  private static SpecificRecord write(Original written, boolean covered, Sink sink)
      throws IOException {
    SpecificRecord record = (SpecificRecord) written.decode(RunOutput.class).getBody();
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("type", record.getSchema().getName());
    line.putAll(AvroJson.of(record));
    line.put("covered", covered);
    sink.write(line);
    return record;
  }
}
