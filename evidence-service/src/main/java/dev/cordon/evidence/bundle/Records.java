package dev.cordon.evidence.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.chain.Chain;
import dev.cordon.evidence.traffic.Sbom;
import dev.cordon.evidence.traffic.TrafficLog;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.History;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.output.CommandView;
import dev.cordon.platform.output.OutputText;
import dev.cordon.platform.output.Transcript;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Writes the bundle's files that come from the log. The same run always gives the same bytes. */
public final class Records {
  private static final int LOGGED_OUTPUT_BYTES = 64 * 1024 * 1024;

  private final History history;
  private final Outputs outputs;
  private final Codec codec;

  public Records(History history, Outputs outputs, Codec codec) {
    this.history = history;
    this.outputs = outputs;
    this.codec = codec;
  }

  /** The files by name. */
  Map<String, Blobs.Source> of(Run run) throws IOException {
    Map<String, Blobs.Source> files = new LinkedHashMap<>();
    files.put(Bundle.EVENTS_AVRO, out -> eventsAvro(run, out));
    files.put(Bundle.EVENTS_JSON, out -> eventsJson(history, run, out));
    files.put("command-log.jsonl", out -> commandLog(run, out));
    files.put(Bundle.OUTPUT, out -> outputAvro(run, out));
    files.put(Bundle.TRACES, out -> traces(run, out));
    if (run.hasInsideAgent()) {
      files.put("transcript.jsonl", out -> Transcript.write(run, outputs, out));
    }
    TrafficLog traffic = new TrafficLog(outputs);
    files.put("traffic.jsonl", out -> traffic.write(run, out));
    files.put("sbom.cdx.json", out -> out.write(Sbom.of(run, traffic)));
    files.put(Bundle.CHAIN, out -> chain(run, out));
    files.put(Bundle.TRAFFIC, out -> trafficRecords(run, out));
    Set<Schema> schemas = new LinkedHashSet<>();
    history.forEach(run, entry -> schemas.add(codec.schemaOf(entry.value())));
    outputs.forEachTraffic(run.id(), (chunk, value) -> schemas.add(codec.schemaOf(value)));
    for (Schema schema : schemas) {
      files.putIfAbsent(
          Bundle.schemaFile(new Chain().fingerprint(schema)),
          out -> out.write(schema.toString().getBytes(UTF_8)));
    }
    return files;
  }

  void forEachEvent(Run run, History.Visitor visitor) throws IOException {
    history.forEach(run, visitor);
  }

  public static void eventsJson(History history, Run run, OutputStream out) throws IOException {
    history.forEach(
        run, entry -> Json.writeLine(out, AvroJson.ofEvent(entry.seq(), entry.event())));
  }

  private void eventsAvro(Run run, OutputStream out) throws IOException {
    try (DataFileWriter<Object> file = container(run, RunEvent.getClassSchema(), out)) {
      history.forEach(
          run, entry -> file.appendEncoded(ByteBuffer.wrap(AvroBytes.encode(entry.event()))));
    }
  }

  private void outputAvro(Run run, OutputStream out) throws IOException {
    try (DataFileWriter<Object> file = container(run, OutputChunk.getClassSchema(), out)) {
      for (Command command : run.commands().all()) {
        outputs.forEach(
            run.id(),
            command.id(),
            0,
            chunk -> file.appendEncoded(ByteBuffer.wrap(AvroBytes.encode(chunk))));
      }
    }
  }

  private void commandLog(Run run, OutputStream out) throws IOException {
    for (Command command : run.commands().all()) {
      OutputText text = OutputText.read(outputs, run.id(), command.id(), LOGGED_OUTPUT_BYTES);
      Json.writeLine(out, CommandView.of(command, text));
    }
  }

  private void traces(Run run, OutputStream out) throws IOException {
    for (Command command : run.commands().all()) {
      outputs.forEachTrace(
          run.id(), command.id(), trace -> Json.writeLine(out, AvroJson.of(trace)));
    }
  }

  private void chain(Run run, OutputStream out) throws IOException {
    Chain chain = new Chain();
    history.forEach(
        run,
        entry -> {
          Schema schema = codec.schemaOf(entry.value());
          byte[] avro = Frame.payload(entry.value());
          Json.writeLine(
              out,
              new Bundle.Line(
                  entry.seq(),
                  chain.fingerprint(schema).toString(),
                  avro,
                  Optional.of(chain.add(schema, avro).toString())));
        });
  }

  /** The bytes that each {@code TrafficRecorded} digests. */
  private void trafficRecords(Run run, OutputStream out) throws IOException {
    Chain schemas = new Chain();
    outputs.forEachTraffic(
        run.id(),
        (chunk, value) ->
            Json.writeLine(
                out,
                new Bundle.Line(
                    chunk.getSequence(),
                    schemas.fingerprint(codec.schemaOf(value)).toString(),
                    Frame.payload(value),
                    Optional.empty())));
  }

  /** An Avro container, whose sync marker comes from the run and not from chance. */
  private static DataFileWriter<Object> container(Run run, Schema schema, OutputStream out)
      throws IOException {
    byte[] marker = Arrays.copyOf(Digest.of(run.id() + " " + run.createdAt()).bytes(), 16);
    return new DataFileWriter<>(new GenericDatumWriter<>()).create(schema, out, marker);
  }
}
