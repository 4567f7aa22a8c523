package dev.cordon.schemas;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Confluent's framing of a record's value: a zero byte, the schema's id, then the Avro bytes. */
public final class Frame {
  private static final byte MAGIC = 0;
  private static final int HEADER = 1 + Integer.BYTES;

  private Frame() {}

  /** Puts the frame around Avro bytes. */
  public static byte[] wrap(int schemaId, byte[] avro) {
    return ByteBuffer.allocate(HEADER + avro.length).put(MAGIC).putInt(schemaId).put(avro).array();
  }

  /** Whether a value starts like a frame. JSON in UTF-8 never does. */
  public static boolean isFramed(byte[] value) {
    return value.length >= HEADER && value[0] == MAGIC;
  }

  /** The registry's id for the writer's schema. */
  public static int schemaId(byte[] value) {
    requireFramed(value);
    return ByteBuffer.wrap(value).getInt(1);
  }

  /** The Avro bytes inside the frame. */
  public static byte[] payload(byte[] value) {
    requireFramed(value);
    return Arrays.copyOfRange(value, HEADER, value.length);
  }

  private static void requireFramed(byte[] value) {
    if (!isFramed(value)) {
      throw new IllegalArgumentException(
          "the value does not start with a zero byte and a four-byte schema id");
    }
  }
}
