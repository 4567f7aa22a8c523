package dev.cordon.platform.log;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Registry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/** Topics of one partition in memory. Every follower has a letter once it is sent. */
public final class InstantBus implements Bus, Registry {
  private final Map<String, List<Received>> topics = new HashMap<>();
  private final Map<String, List<Listener>> followers = new HashMap<>();
  private final List<Schema> schemas = new ArrayList<>();
  private boolean losesAnswer;

  public Codec codec() {
    return new Codec(this);
  }

  public synchronized List<Received> letters(String topic) {
    return topics.computeIfAbsent(topic, unused -> new ArrayList<>());
  }

  @Override
  public synchronized void send(Letter letter) throws IOException {
    store(letter);
    if (losesAnswer) {
      losesAnswer = false;
      throw new IOException("no answer came");
    }
  }

  /** The next letter is stored, and its sender is not told so. */
  public synchronized void loseNextAnswer() {
    losesAnswer = true;
  }

  public synchronized void store(Letter letter) {
    List<Received> topic = letters(letter.topic());
    Received received = new Received(letter, 0, topic.size(), Instant.EPOCH);
    topic.add(received);
    followers.getOrDefault(letter.topic(), List.of()).forEach(each -> give(each, received));
  }

  @Override
  public synchronized void follow(String topic, Map<Integer, Long> from, Listener listener) {
    letters(topic).stream().skip(from.getOrDefault(0, 0L)).forEach(each -> give(listener, each));
    followers.computeIfAbsent(topic, unused -> new ArrayList<>()).add(listener);
  }

  @Override
  public void share(String topic, String group, Listener listener) {
    throw new UnsupportedOperationException();
  }

  @Override
  public synchronized Map<Integer, Long> ends(String topic) {
    return Map.of(0, (long) letters(topic).size());
  }

  @Override
  public Map<Integer, Long> starts(String topic) {
    return Map.of(0, 0L);
  }

  @Override
  public long cut(String topic, Instant before) {
    throw new UnsupportedOperationException();
  }

  @Override
  public synchronized int idOf(String subject, Schema schema) {
    schemas.add(schema);
    return schemas.indexOf(schema);
  }

  @Override
  public synchronized Optional<Schema> find(int id) {
    return schemas.stream().skip(id).findFirst();
  }

  private static void give(Listener listener, Received received) {
    try {
      listener.receive(received);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
