package dev.cordon.platform.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ServiceRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a service must not lose and the run log does not hold, kept on {@code cordon.service-state}
 * so that every replica has it. The last write to a name stands.
 */
public final class ServiceState {
  private static final Logger LOG = LoggerFactory.getLogger(ServiceState.class);
  private static final int VERSION = 1;

  private final Bus bus;
  private final Codec codec;
  private final String service;
  private final Progress progress = new Progress(Map.of());
  private final Map<String, String> texts = new HashMap<>();
  private final List<BiConsumer<String, Optional<String>>> watchers = new ArrayList<>();

  /** Returns once it has read all that the topic holds. */
  public ServiceState(Bus bus, Codec codec, String service)
      throws IOException, InterruptedException {
    this.bus = bus;
    this.codec = codec;
    this.service = service + "/";
    bus.follow(Topics.SERVICE_STATE, Map.of(), this::receive);
    progress.await(bus.ends(Topics.SERVICE_STATE));
  }

  /** Stores a value as JSON, and returns once this process's watchers have heard of it. */
  public void put(String name, Object value) throws IOException, InterruptedException {
    ServiceRecord stored = new ServiceRecord(VERSION, Json.MAPPER.writeValueAsString(value));
    bus.send(codec.letter(Topics.SERVICE_STATE, service + name, stored));
    catchUp();
  }

  public void remove(String name) throws IOException, InterruptedException {
    bus.send(new Letter(Topics.SERVICE_STATE, (service + name).getBytes(UTF_8), null, Map.of()));
    catchUp();
  }

  /**
   * Tells of each value whose name has a prefix, by the rest of its name: those that there are now,
   * and then each write and removal. It is told on the topic's own thread, so it must only take
   * note.
   */
  public synchronized <T> void watch(
      String prefix, Class<T> type, BiConsumer<String, Optional<T>> watcher) {
    BiConsumer<String, Optional<String>> reader =
        (name, text) -> {
          if (name.startsWith(prefix)) {
            try {
              watcher.accept(
                  name.substring(prefix.length()),
                  text.map(json -> Json.MAPPER.readValue(json, type)));
            } catch (RuntimeException e) {
              LOG.error("The stored {} is damaged, and was passed over", name, e);
            }
          }
        };
    texts.forEach((name, text) -> reader.accept(name, Optional.of(text)));
    watchers.add(reader);
  }

  private void catchUp() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.SERVICE_STATE), Freshness.PATIENCE);
  }

  private void receive(Received received) throws IOException {
    byte[] bytes = received.letter().key();
    String key = bytes == null ? "" : new String(bytes, UTF_8);
    if (key.startsWith(service)) {
      try {
        note(key.substring(service.length()), textOf(received));
      } catch (Unreadable e) {
        LOG.error("Passing over {}: {}", received.origin(), e.getMessage());
      }
    }
    progress.passed(received);
  }

  private Optional<String> textOf(Received received) throws IOException {
    if (received.letter().value() == null) {
      return Optional.empty();
    }
    ServiceRecord stored = codec.decode(received.letter().value(), ServiceRecord.class);
    if (stored.getVersion() != VERSION) {
      throw new Unreadable("it is of version " + stored.getVersion() + "; use a newer Cordon");
    }
    return Optional.of(stored.getJson());
  }

  private synchronized void note(String name, Optional<String> text) {
    texts.compute(name, (unused, old) -> text.orElse(null));
    watchers.forEach(watcher -> watcher.accept(name, text));
  }
}
