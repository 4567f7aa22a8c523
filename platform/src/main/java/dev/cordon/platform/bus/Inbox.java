package dev.cordon.platform.bus;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Frame;
import java.io.IOException;
import java.util.Optional;

/**
 * Reads a topic that others write. A record that cannot be read goes to the dead letters, whole and
 * with the reason, and holds up nothing.
 */
public final class Inbox {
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
        new Bus.Listener() {
          @Override
          public void receive(Received received) throws IOException, InterruptedException {
            try {
              listener.receive(received);
            } catch (Unreadable e) {
              bury(received, e, Optional.empty());
            }
          }

          @Override
          public void settle() throws IOException {
            listener.settle();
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

  /** Makes a dead letter of a record, with the identity that its topic gave it, if any. */
  public void bury(Received received, Unreadable why, Optional<String> identity)
      throws IOException {
    bus.send(DeadLetter.of(received, String.valueOf(why.getMessage()), identity));
  }
}
