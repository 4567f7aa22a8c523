package dev.cordon.schemas;

import dev.cordon.schemas.avro.RunEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;

/** Turns Cordon's generated classes into Avro's binary encoding and back. */
public final class AvroBytes {
  private static final SpecificData MODEL = SpecificData.getForClass(RunEvent.class);
  private static final Map<Reading, DatumReader<?>> READERS = new ConcurrentHashMap<>();

  private record Reading(Schema writer, Class<?> type) {}

  private AvroBytes() {}

  /** A record's bytes, without framing. */
  public static byte[] encode(SpecificRecord record) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    try {
      new SpecificDatumWriter<SpecificRecord>(record.getSchema(), MODEL).write(record, encoder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Reads bytes that were written with {@code writer}, which may be older or newer than ours. */
  public static <T extends SpecificRecord> T decode(byte[] avro, Schema writer, Class<T> type) {
    DatumReader<?> reader =
        READERS.computeIfAbsent(
            new Reading(writer, type),
            unused -> new SpecificDatumReader<>(writer, MODEL.getSchema(type), MODEL));
    try {
      return type.cast(reader.read(null, DecoderFactory.get().binaryDecoder(avro, null)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A copy of a {@code bytes} field, which leaves the field readable. */
  public static byte[] of(ByteBuffer field) {
    byte[] bytes = new byte[field.remaining()];
    field.duplicate().get(bytes);
    return bytes;
  }
}
