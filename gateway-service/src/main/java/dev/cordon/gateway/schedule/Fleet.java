package dev.cordon.gateway.schedule;

import dev.cordon.schemas.avro.Heartbeat;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The nodes, as their heartbeats describe them. */
public final class Fleet {
  private static final Duration SILENCE = Duration.ofSeconds(20);

  private final Map<String, Heartbeat> latest = new ConcurrentHashMap<>();

  public void heard(String node, Heartbeat heartbeat) {
    latest.put(node, heartbeat);
  }

  /** The nodes that have been heard from lately, by name. */
  SortedMap<String, Heartbeat> alive(Instant now) {
    SortedMap<String, Heartbeat> alive = new TreeMap<>(latest);
    alive.values().removeIf(heartbeat -> heartbeat.getAt().plus(SILENCE).isBefore(now));
    return alive;
  }
}
