package dev.cordon.evidence.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.archive.Original;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds one run on the topics. */
public final class FromTopics {
  private static final int FRAME_BYTES = Frame.wrap(0, new byte[0]).length;

  private FromTopics() {}

  /** Gives a replay all that the logs hold of a run. */
  public static void read(RunId run, Bus bus, Codec codec, RunReplay replay) {
    byte[] id = run.value().getBytes(UTF_8);
    bus.follow(
        Topics.RUNS,
        Map.of(),
        received -> {
          if (isOf(id, received)) {
            replay.event(event(codec, received));
          }
        });
    if (replay.standing().isEmpty()) {
      return;
    }
    bus.follow(
        Topics.OUTPUT,
        Map.of(),
        received -> {
          if (isOf(id, received)) {
            output(codec, received, replay);
          }
        });
  }

  /** Whether the run has closed and may have lost records to a cut of the logs. */
  public static boolean isArchived(RunId run, Bus bus, Codec codec) throws IOException {
    byte[] key = run.value().getBytes(UTF_8);
    List<ClosedRun> summaries = new ArrayList<>();
    bus.follow(
        Topics.CLOSED_RUNS,
        Map.of(),
        received -> {
          if (Arrays.equals(key, received.letter().key()) && received.letter().value() != null) {
            summaries.add(codec.decode(received.letter().value(), ClosedRun.class));
          }
        });
    return !summaries.isEmpty() && summaries.get(summaries.size() - 1).getArchived();
  }

  /** Nothing on the run log is ever skipped. */
  static RunEvent event(Codec codec, Received received) throws IOException {
    try {
      return codec.decode(received.letter().value(), RunEvent.class);
    } catch (Unreadable e) {
      throw new IOException(
          "cannot read the record at " + received.origin() + ": " + e.getMessage(), e);
    }
  }

  /** Nodes write this topic. A record that cannot be read shows as a gap, if an event counts it. */
  private static void output(Codec codec, Received received, RunReplay replay) throws IOException {
    byte[] value = Objects.requireNonNull(received.letter().value());
    try {
      codec.decodeForeign(value, RunOutput.class);
    } catch (Unreadable passedOver) {
      return;
    }
    replay.output(new Original(codec.schemaOf(value), Frame.payload(value)));
  }

  /**
   * The services go by the run that a value names, whatever its key. That name is its first field,
   * and a valid one is short enough for its length to take one byte.
   */
  private static boolean isOf(byte[] id, Received received) {
    byte[] value = received.letter().value();
    int start = FRAME_BYTES + 1;
    return value != null
        && value.length >= start + id.length
        && value[start - 1] == 2 * id.length
        && Arrays.equals(value, start, start + id.length, id, 0, id.length);
  }
}
