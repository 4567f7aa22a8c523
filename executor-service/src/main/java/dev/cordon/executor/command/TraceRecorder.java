package dev.cordon.executor.command;

import dev.cordon.platform.output.TraceDigest;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.avro.Trace;
import java.util.ArrayList;
import java.util.List;

/** Records the programs that a command starts and the files that it reads, within a limit. */
final class TraceRecorder {
  /** Past this many programs and paths together, the rest are only counted. */
  private static final int MAX_ENTRIES = 100_000;

  private static final long MAX_CHARS = 16 * 1024 * 1024;

  /** At three bytes a character, and with one entry more, a trace still fits an event. */
  private static final int CHARS_A_TRACE = 32 * 1024;

  /** Takes the traces, in order. */
  @FunctionalInterface
  interface Sink {
    void send(Trace trace) throws InterruptedException;
  }

  private final String command;
  private final int firstSequence;
  private final Sink sink;
  private final TraceDigest digest = new TraceDigest();
  private final List<Program> programs = new ArrayList<>();
  private final List<String> reads = new ArrayList<>();
  private int heldChars;
  private long chars;
  private int entries;
  private long leftOut;

  TraceRecorder(String command, int firstSequence, Sink sink) {
    this.command = command;
    this.firstSequence = firstSequence;
    this.sink = sink;
  }

  void started(Program program) throws InterruptedException {
    int size = program.getPath().length() + program.getFile().length() + program.getCwd().length();
    add(
        programs,
        program,
        size + program.getArguments().stream().mapToInt(word -> word.length() + 1).sum());
  }

  void read(String path) throws InterruptedException {
    add(reads, path, path.length());
  }

  private void flush() throws InterruptedException {
    if (!programs.isEmpty() || !reads.isEmpty()) {
      Trace trace =
          new Trace(
              command, firstSequence + digest.traces(), List.copyOf(programs), List.copyOf(reads));
      programs.clear();
      reads.clear();
      heldChars = 0;
      digest.add(trace);
      sink.send(trace);
    }
  }

  /** Adds its own part to a summary. */
  OutputSummary.Builder finish(OutputSummary.Builder summary) throws InterruptedException {
    flush();
    return summary
        .setTraces(firstSequence + digest.traces())
        .setTraceDigest(digest.finish().toString())
        .setUntraced(leftOut);
  }

  private <T> void add(List<T> held, T entry, int size) throws InterruptedException {
    if (entries == MAX_ENTRIES || chars + size > MAX_CHARS) {
      leftOut++;
      return;
    }
    held.add(entry);
    entries++;
    chars += size;
    heldChars += size + 16;
    if (heldChars > CHARS_A_TRACE) {
      flush();
    }
  }
}
