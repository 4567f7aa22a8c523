package dev.cordon.evidence.replay;

import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.archive.Original;
import dev.cordon.evidence.archive.Unpacked;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.RunOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.avro.specific.SpecificRecord;

/** Reads a run from its bundle. It checks no signature: that is for the verifier. */
public final class FromBundle {
  private FromBundle() {}

  /** Gives a replay all that a bundle holds, and closes the stream. */
  public static void read(InputStream archive, Path scratch, RunReplay replay) throws IOException {
    try (Unpacked files = Unpacked.of(archive, scratch)) {
      Bundle bundle = new Bundle(files);
      bundle.forEachEvent(original -> replay.event(original.event()));
      if (replay.standing().isEmpty()) {
        throw new BadBundle("it holds no run's first event");
      }
      bundle.forEachOutput(chunk -> replay.output(wrapped(chunk)));
      bundle.forEachTrace(trace -> replay.output(wrapped(trace)));
      bundle.forEachTraffic(replay::output);
    }
  }

  /** A bundle keeps these records without the envelope that they had on the topic. */
  private static Original wrapped(SpecificRecord body) {
    RunOutput output = RunOutput.newBuilder().setRun("").setAt(Instant.EPOCH).setBody(body).build();
    return new Original(RunOutput.getClassSchema(), AvroBytes.encode(output));
  }
}
