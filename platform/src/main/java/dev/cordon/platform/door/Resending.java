package dev.cordon.platform.door;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.DeadLetter;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.schemas.Topics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A dead letter goes back unchanged to the topic that it came by, and only with its identity. */
public final class Resending {
  private Resending() {}

  /** Why a dead letter cannot be sent again, if it cannot. */
  public static Optional<String> objection(DeadLetter dead, Principals principals) {
    String topic = dead.original().topic();
    if (Door.of(topic).isEmpty()) {
      return Optional.of("only tasks and decisions are sent again, and this came by " + topic);
    }
    if (dead.identity().isEmpty()) {
      return Optional.of("it had no identity when it was read, and is given none now");
    }
    Optional<String> now = principals.identity(topic).map(Doorway::describe);
    return now.equals(dead.identity())
        ? Optional.empty()
        : Optional.of(
            "it came as %s, and %s now acts as %s"
                .formatted(dead.identity().get(), topic, now.orElse("nobody")));
  }

  /** The record, with a header that is the same however often it is sent or dies again. */
  public static Letter letter(DeadLetter dead) {
    Letter original = dead.original();
    Map<String, byte[]> headers = new LinkedHashMap<>(original.headers());
    headers.putIfAbsent(Topics.RESENDS_HEADER, place(dead.received()).getBytes(UTF_8));
    return new Letter(original.topic(), original.key(), original.value(), headers);
  }

  /**
   * Names one arrival of a record, or all the resendings of one. A writer can set the header too,
   * which only makes its own records count as one.
   */
  public static String occasion(Received received) {
    return received
        .letter()
        .header(Topics.RESENDS_HEADER)
        .map(dead -> received.letter().topic() + " resends " + dead)
        .orElseGet(() -> place(received));
  }

  private static String place(Received received) {
    return received.origin() + " " + received.at();
  }
}
