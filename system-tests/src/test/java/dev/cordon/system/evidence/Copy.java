package dev.cordon.system.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.SigningKey;
import dev.cordon.evidence.chain.Chain;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.RunEvent;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A bundle's files in memory, to be damaged and packed again. */
record Copy(Map<String, byte[]> files) {
  static Copy of(byte[] bundle) throws IOException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(bundle)))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        files.put(entry.getName(), tar.readAllBytes());
      }
    }
    return new Copy(files);
  }

  JsonNode statement() {
    return Json.MAPPER.readTree(
        Json.MAPPER.readValue(files.get("attestation.json"), Envelope.class).body());
  }

  /** Replaces text, which must be there, in a file of any kind. */
  Copy replace(String name, String text, String with) {
    String bytes = new String(files.get(name), ISO_8859_1);
    assertThat(bytes).contains(text);
    files.put(name, bytes.replace(text, with).getBytes(ISO_8859_1));
    return this;
  }

  /**
   * Edits the list of events in one of their three files. The chain's numbers and links are made to
   * fit.
   */
  Copy events(String name, Consumer<List<byte[]>> edit) throws IOException {
    List<byte[]> events = new ArrayList<>();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (name.equals("events.avro")) {
      try (DataFileStream<RunEvent> in =
              new DataFileStream<>(
                  new ByteArrayInputStream(files.get(name)),
                  new SpecificDatumReader<>(RunEvent.class));
          DataFileWriter<Object> file =
              new DataFileWriter<>(new GenericDatumWriter<>()).create(in.getSchema(), out)) {
        in.forEach(event -> events.add(AvroBytes.encode(event)));
        edit.accept(events);
        for (byte[] event : events) {
          file.appendEncoded(ByteBuffer.wrap(event));
        }
      }
    } else if (name.equals("events.jsonl")) {
      lines(name).forEach(line -> events.add(line.getBytes(UTF_8)));
      edit.accept(events);
      events.forEach(event -> out.writeBytes((new String(event, UTF_8) + "\n").getBytes(UTF_8)));
    } else {
      List<Bundle.Line> links =
          lines(name).map(line -> Json.MAPPER.readValue(line, Bundle.Line.class)).toList();
      links.forEach(link -> events.add(link.avro()));
      edit.accept(events);
      String schema = links.get(0).schema();
      Chain chain = new Chain();
      for (int i = 0; i < events.size(); i++) {
        String link = chain.add(Digest.parse(schema), events.get(i)).toString();
        Json.writeLine(out, new Bundle.Line(i + 1, schema, events.get(i), Optional.of(link)));
      }
    }
    files.put(name, out.toByteArray());
    return this;
  }

  /**
   * What whoever holds the key could do: signs the files as they are now, and an edited statement.
   */
  Copy signAgain(SigningKey key, Consumer<ObjectNode> edit) {
    ObjectNode statement = (ObjectNode) statement();
    ObjectNode digests = statement.withObject("/predicate/files");
    List.copyOf(digests.propertyNames())
        .forEach(name -> digests.put(name, Digest.of(files.get(name)).toString()));
    edit.accept(statement);
    files.put(
        "attestation.json",
        Json.bytes(Envelope.sign(Envelope.IN_TOTO, Json.bytes(statement), key)));
    return this;
  }

  Path packTo(Path file) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
      for (Map.Entry<String, byte[]> member : files.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(member.getKey());
        entry.setSize(member.getValue().length);
        tar.putArchiveEntry(entry);
        tar.write(member.getValue());
        tar.closeArchiveEntry();
      }
    }
    return file;
  }

  Stream<String> lines(String name) {
    return new String(files.get(name), UTF_8).lines();
  }
}
