package dev.cordon.evidence.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.Trace;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import tools.jackson.databind.JsonNode;

/** Reads the records of a run from its bundle, one at a time. */
public final class Bundle {
  public static final String ATTESTATION = "attestation.json";
  public static final String CHAIN = "chain.jsonl";
  public static final String EVENTS_AVRO = "events.avro";
  public static final String EVENTS_JSON = "events.jsonl";
  public static final String OUTPUT = "output.avro";
  public static final String TRACES = "traces.jsonl";
  public static final String TRAFFIC = "traffic-records.jsonl";
  private static final int MAX_SCHEMA_BYTES = 4 << 20;

  /**
   * A line of {@link #CHAIN} or {@link #TRAFFIC}.
   *
   * @param schema the fingerprint of the writer's schema
   * @param avro the record's original bytes, which JSON holds in base64
   * @param link for an event, its link in the chain
   */
  @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
  public record Line(
      int seq,
      String schema,
      byte[] avro,
      @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> link) {
    public Line {
      Digest.parse(schema);
      requireNonNull(avro);
    }
  }

  private final BundleFiles files;
  private final Map<String, Schema> schemas = new HashMap<>();

  public Bundle(BundleFiles files) {
    this.files = files;
  }

  /** The name of the file that holds the schema with a fingerprint. */
  public static String schemaFile(Digest fingerprint) {
    return "schemas/" + fingerprint.hex() + ".avsc";
  }

  /** Every accepted event in order, but {@code RunClosed}, which names the bundle. */
  public void forEachEvent(Lines.Visitor<Original> visitor) throws IOException {
    forEachLine(CHAIN, line -> visitor.visit(original(line)));
  }

  /** Every chunk of output, command by command. */
  public void forEachOutput(Lines.Visitor<OutputChunk> visitor) throws IOException {
    forEachIn(OUTPUT, OutputChunk.class, visitor);
  }

  /** Every trace, command by command. */
  public void forEachTrace(Lines.Visitor<Trace> visitor) throws IOException {
    Lines.forEach(
        files.open(TRACES),
        TRACES,
        line ->
            visitor.visit(
                (Trace)
                    fromJson(Trace.getClassSchema(), Lines.parse(line, TRACES, JsonNode.class))));
  }

  /** Every {@code RunOutput} that holds a {@code TrafficChunk}, sandbox by sandbox. */
  public void forEachTraffic(Lines.Visitor<Original> visitor) throws IOException {
    if (files.names().contains(TRAFFIC)) {
      forEachLine(TRAFFIC, line -> visitor.visit(original(line)));
    }
  }

  /** The lines of {@link #CHAIN} or {@link #TRAFFIC}, with their Avro still unread. */
  public void forEachLine(String name, Lines.Visitor<Line> visitor) throws IOException {
    Lines.forEach(
        files.open(name), name, line -> visitor.visit(Lines.parse(line, name, Line.class)));
  }

  /** The records of an Avro container file. */
  public <T extends SpecificRecord> void forEachIn(
      String name, Class<T> type, Lines.Visitor<T> visitor) throws IOException {
    try (InputStream in = files.open(name);
        DataFileStream<T> records = new DataFileStream<>(in, new SpecificDatumReader<>(type))) {
      while (records.hasNext()) {
        visitor.visit(records.next());
      }
    } catch (AvroRuntimeException | InvalidAvroMagicException | EOFException e) {
      throw new BadBundle(name + " is not a whole Avro file of " + type.getSimpleName(), e);
    }
  }

  /** A line's record, with the schema that it names. */
  public Original original(Line line) throws IOException {
    Schema schema = schemas.get(line.schema());
    if (schema == null) {
      String name = schemaFile(Digest.parse(line.schema()));
      try (InputStream in = files.open(name)) {
        schema = new Schema.Parser().parse(new String(in.readNBytes(MAX_SCHEMA_BYTES), UTF_8));
      } catch (RuntimeException e) {
        throw new BadBundle(name + " is not an Avro schema", e);
      }
      schemas.put(line.schema(), schema);
    }
    return new Original(schema, line.avro());
  }

  /** Undoes {@code AvroJson}, for the types that a trace is made of. */
  private static Object fromJson(Schema schema, JsonNode json) {
    return switch (schema.getType()) {
      case STRING -> json.asString();
      case INT -> json.asInt();
      case LONG -> schema.getLogicalType() == null ? json.asLong() : Instant.parse(json.asString());
      case BOOLEAN -> json.asBoolean();
      case ENUM -> SpecificData.get().createEnum(json.asString(), schema);
      case UNION ->
          fromJson(schema.getTypes().get(schema.getTypes().get(0).isNullable() ? 1 : 0), json);
      case ARRAY ->
          json.valueStream().map(item -> fromJson(schema.getElementType(), item)).toList();
      case RECORD -> {
        SpecificRecord record = (SpecificRecord) SpecificData.get().newRecord(null, schema);
        for (Schema.Field field : schema.getFields()) {
          JsonNode value = json.get(field.name());
          if (value == null) {
            record.put(field.pos(), SpecificData.get().getDefaultValue(field));
          } else if (!value.isNull()) {
            record.put(field.pos(), fromJson(field.schema(), value));
          }
        }
        yield record;
      }
      default -> throw new IllegalArgumentException("a trace holds no " + schema.getType());
    };
  }
}
