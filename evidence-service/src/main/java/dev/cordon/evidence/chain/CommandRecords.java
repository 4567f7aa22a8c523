package dev.cordon.evidence.chain;

import dev.cordon.platform.output.OutputDigest;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.run.Command;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * Holds a command's output and traces, as they come in order, against the digests in its events.
 */
public final class CommandRecords {
  /** What has come of one part of the command's life. */
  private record Part(OutputSummary summary, OutputDigest chunks, MessageDigest traces) {}

  private final List<Part> parts;

  public CommandRecords(Command command) {
    parts =
        command.outputs().stream()
            .map(it -> new Part(it, new OutputDigest(), Digest.newHash()))
            .toList();
  }

  public void add(OutputChunk chunk) {
    partOf(chunk.getSequence(), OutputSummary::getChunks)
        .ifPresent(part -> part.chunks().add(chunk));
  }

  /** Takes a trace as its line of JSON, which is what {@code TraceDigest} covers. */
  public void addTrace(int sequence, byte[] json) {
    partOf(sequence, OutputSummary::getTraces)
        .ifPresent(
            part -> {
              part.traces().update(json);
              part.traces().update((byte) '\n');
            });
  }

  /** Whether the output is as the events say. Ask once. */
  public boolean outputMatches() {
    return parts.stream()
        .allMatch(part -> part.chunks().finish().toString().equals(part.summary().getDigest()));
  }

  /** Whether the traces are as the events say. Ask once. */
  public boolean tracesMatch() {
    return parts.stream()
        .allMatch(
            part ->
                part.summary()
                    .getTraceDigest()
                    .map(Digest.finish(part.traces()).toString()::equals)
                    .orElse(true));
  }

  private Optional<Part> partOf(int sequence, ToIntFunction<OutputSummary> end) {
    return parts.stream().filter(part -> sequence < end.applyAsInt(part.summary())).findFirst();
  }
}
