package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.DeadLetter;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads dead letters from their topic, which has one partition, when they are asked for. */
public record DeadLetters(ClientProperties client) {
  /** A view of each of the last {@code limit} before an offset, the newest first. */
  public <T> List<T> before(long offset, int limit, Function<DeadLetter, T> view)
      throws IOException {
    List<T> found = new ArrayList<>();
    try (ReadOnlyBus bus = new ReadOnlyBus(client.values())) {
      long end = Math.min(offset, bus.ends(Topics.DEAD_LETTERS).getOrDefault(0, 0L));
      bus.moveEnds(Topics.DEAD_LETTERS, Map.of(0, end));
      bus.follow(
          Topics.DEAD_LETTERS,
          Map.of(0, end - limit),
          received -> found.add(view.apply(new DeadLetter(received))));
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    Collections.reverse(found);
    return found;
  }

  public Optional<DeadLetter> at(long offset) throws IOException {
    return before(offset + 1, 1, Function.identity()).stream()
        .filter(dead -> dead.received().offset() == offset)
        .findAny();
  }
}
