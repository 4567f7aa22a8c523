package dev.cordon.gateway.http;

import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.log.Entry;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.output.Transcript;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.run.Agent;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One reader's place in a run. Events and output come by two topics; this puts a command's output
 * after its start and before its end.
 */
final class Timeline {
  /** Takes one line of the stream. */
  @FunctionalInterface
  interface Sink {
    void write(Object line) throws IOException;
  }

  private final Runs runs;
  private final Outputs outputs;
  private final RunId id;
  private final Sink sink;

  /** For each command that has processes at this place, its next chunk. */
  private final Map<String, Integer> nextChunk = new LinkedHashMap<>();

  /** An agent's chunks that have been read, and belong after events that are still to come. */
  private final Deque<OutputChunk> told = new ArrayDeque<>();

  private int seq;
  private boolean wrote;

  Timeline(Runs runs, Outputs outputs, Run run, int after, Sink sink) {
    this.runs = runs;
    this.outputs = outputs;
    this.id = run.id();
    this.seq = after;
    this.sink = sink;
    for (Command command : run.commands().all()) {
      if (command.hadProcessesAt(after)) {
        nextChunk.put(command.id(), 0);
      }
    }
  }

  /** Writes all that is new, and says whether there was anything. */
  boolean advance() throws IOException, InterruptedException {
    wrote = false;
    for (List<Entry> page = next(); !page.isEmpty(); page = next()) {
      for (Entry entry : page) {
        pass(entry);
      }
    }
    for (String command : List.copyOf(nextChunk.keySet())) {
      drain(command);
    }
    return wrote;
  }

  boolean isOver() throws IOException {
    Run run = runs.find(id).orElseThrow();
    return run.isClosed() && seq == run.events();
  }

  private List<Entry> next() throws IOException {
    return runs.history().after(id, seq);
  }

  private void pass(Entry entry) throws IOException, InterruptedException {
    Object body = entry.event().getBody();
    tellUpTo(entry.seq() - 1);
    if (body instanceof CommandStarted started) {
      nextChunk.put(started.getCommand(), 0);
    } else if (body instanceof CommandEnded ended) {
      finish(ended.getCommand(), ended.getOutput(), ended.getLingers());
    } else if (body instanceof RemnantsEnded ended) {
      finish(ended.getCommand(), Optional.of(ended.getOutput()), false);
    } else if (body instanceof SandboxRemoved) {
      for (String lost : List.copyOf(nextChunk.keySet())) {
        drain(lost);
      }
      nextChunk.clear();
    }
    write(AvroJson.ofEvent(entry.seq(), entry.event()));
    seq = entry.seq();
  }

  private void finish(String command, Optional<OutputSummary> part, boolean goesOn)
      throws IOException, InterruptedException {
    if (part.isPresent()) {
      outputs.awaitWhole(id, command, part.get());
    }
    drain(command);
    if (!goesOn) {
      nextChunk.remove(command);
    }
  }

  /** Writes what an agent said before the run had more than {@code events} events. */
  private void tellUpTo(int events) throws IOException {
    for (String command : List.copyOf(nextChunk.keySet())) {
      if (Agent.isSession(command)) {
        if (told.isEmpty()) {
          nextChunk.put(
              command, outputs.forEach(id, command, nextChunk.getOrDefault(command, 0), told::add));
        }
        while (!told.isEmpty()
            && Transcript.parse(AvroBytes.of(told.getFirst().getData())).after() <= events) {
          writeChunk(told.removeFirst());
        }
      }
    }
  }

  private void drain(String command) throws IOException {
    while (Agent.isSession(command) && !told.isEmpty()) {
      writeChunk(told.removeFirst());
    }
    int from = nextChunk.getOrDefault(command, 0);
    nextChunk.put(command, outputs.forEach(id, command, from, this::writeChunk));
  }

  private void writeChunk(OutputChunk chunk) throws IOException {
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("type", chunk.getSchema().getName());
    line.putAll(AvroJson.of(chunk));
    write(line);
  }

  private void write(Object line) throws IOException {
    sink.write(line);
    wrote = true;
  }
}
