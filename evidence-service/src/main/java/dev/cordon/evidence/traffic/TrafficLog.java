package dev.cordon.evidence.traffic;

import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.network.TrafficDigest;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Reads what a run's proxies recorded. */
public record TrafficLog(Outputs outputs) {
  /** One JSON line for each record. */
  public void write(Run run, OutputStream out) throws IOException {
    forEach(
        run,
        chunk -> {
          write("connection", chunk, chunk.getConnections(), out);
          write("install", chunk, chunk.getInstalls(), out);
          write("script", chunk, chunk.getScripts(), out);
          write("lockfile", chunk, chunk.getLockfiles(), out);
          write("secret", chunk, chunk.getSecrets(), out);
        });
  }

  /** The sandboxes whose records are not as their summary says, or were never summed up. */
  public List<String> gaps(Run run) throws IOException {
    List<String> gaps = new ArrayList<>();
    for (int sandbox = 1; sandbox <= run.sandboxes(); sandbox++) {
      int number = sandbox;
      TrafficDigest stored = new TrafficDigest();
      outputs.forEachTraffic(run.id(), number, (chunk, value) -> stored.add(value));
      String expected =
          run.traffic().stream()
              .filter(summary -> summary.getSandbox() == number)
              .map(TrafficRecorded::getDigest)
              .findFirst()
              .orElseGet(new TrafficDigest()::finish);
      if (!stored.finish().equals(expected)) {
        gaps.add("traffic:" + number);
      }
    }
    return gaps;
  }

  void forEach(Run run, Outputs.Visitor<TrafficChunk> visitor) throws IOException {
    for (int sandbox = 1; sandbox <= run.sandboxes(); sandbox++) {
      outputs.forEachTraffic(run.id(), sandbox, (chunk, value) -> visitor.visit(chunk));
    }
  }

  private static void write(
      String type, TrafficChunk chunk, List<? extends SpecificRecord> records, OutputStream out)
      throws IOException {
    for (SpecificRecord record : records) {
      Map<String, @Nullable Object> line = new LinkedHashMap<>();
      line.put("type", type);
      line.put("sandbox", chunk.getSandbox());
      line.putAll(AvroJson.of(record));
      Json.writeLine(out, line);
    }
  }
}
