package dev.cordon.platform.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Reads a topic that others write. A record that cannot be read goes to the dead letters, whole and
 * with the reason, and holds up nothing.
 */
public final class Inbox {
  private static final int MAX_REASON_CHARS = 2000;

  private final Bus bus;
  private final Codec codec;

  public Inbox(Bus bus, Codec codec) {
    this.bus = bus;
    this.codec = codec;
  }

  /** Hands each record to {@code listener}, which throws {@link Unreadable} for a bad one. */
  public void open(String topic, String group, Bus.Listener listener) {
    bus.share(
        topic,
        group,
        received -> {
          try {
            listener.receive(received);
          } catch (Unreadable e) {
            bury(received, String.valueOf(e.getMessage()));
          }
        });
  }

  /** A record's value as JSON or YAML text, whether it came as that or as Avro. */
  public byte[] text(Received received) throws IOException {
    byte[] value = Codec.bounded(received.letter().value());
    return value[0] == 0
        ? Json.bytes(ForeignAvro.read(codec.schemaOf(value), Frame.payload(value)))
        : value;
  }

  private void bury(Received received, String reason) throws IOException {
    Letter letter = received.letter();
    Map<String, byte[]> headers = new LinkedHashMap<>(letter.headers());
    String brief = reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS));
    headers.put(Topics.REASON_HEADER, brief.getBytes(UTF_8));
    headers.put(Topics.ORIGIN_HEADER, received.origin().getBytes(UTF_8));
    bus.send(new Letter(Topics.DEAD_LETTERS, letter.key(), letter.value(), headers));
  }
}
