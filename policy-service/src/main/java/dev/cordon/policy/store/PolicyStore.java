package dev.cordon.policy.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Progress;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.Policy;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.StoredPolicy;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Policies by name, where a stored one takes the place of a built-in one. Each read first catches
 * up with the topic, so a run never gets a policy that was replaced before its task was accepted.
 */
public final class PolicyStore {
  private static final String DIGEST_KEY = "sha256:";

  private final Bus bus;
  private final Codec codec;
  private final InstantSource clock;
  private final Progress progress = new Progress(Map.of());
  private final Map<String, Received> named = new ConcurrentHashMap<>();
  private final Set<String> pinned = ConcurrentHashMap.newKeySet();

  /** Starts to follow the topic. */
  public PolicyStore(Bus bus, Codec codec, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.clock = clock;
    bus.follow(Topics.POLICIES, Map.of(), this::fold);
  }

  public Optional<StoredPolicy> find(String name) throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.POLICIES), Freshness.PATIENCE);
    return current(name);
  }

  /** Every policy, in the order of their names. */
  public List<StoredPolicy> all() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.POLICIES), Freshness.PATIENCE);
    List<StoredPolicy> all = new ArrayList<>();
    for (String name : names()) {
      current(name).ifPresent(all::add);
    }
    return all;
  }

  public Set<String> names() {
    Set<String> names = new TreeSet<>(BuiltIns.NAMES);
    names.addAll(named.keySet());
    return names;
  }

  /** Stores a policy under a name. Runs that are already admitted keep the one that they pinned. */
  public StoredPolicy put(String name, String source, Policy policy, String by) throws IOException {
    StoredPolicy stored =
        new StoredPolicy(
            name, policy.digest().toString(), source, policy.expanded(), by, clock.instant());
    bus.send(codec.letter(Topics.POLICIES, name, stored));
    return stored;
  }

  /** Keeps a policy under its digest, which no later change to its name can touch. */
  public void pin(Policy policy, String source, String by) throws IOException {
    String digest = policy.digest().toString();
    if (!pinned.contains(digest)) {
      StoredPolicy stored =
          new StoredPolicy(null, digest, source, policy.expanded(), by, clock.instant());
      bus.send(codec.letter(Topics.POLICIES, digest, stored));
    }
  }

  private Optional<StoredPolicy> current(String name) throws IOException {
    Received stored = named.get(name);
    if (stored != null) {
      return Optional.of(codec.decode(stored.letter().value(), StoredPolicy.class));
    }
    return BuiltIns.find(name)
        .map(
            policy ->
                new StoredPolicy(
                    name,
                    policy.digest().toString(),
                    BuiltIns.source(name).orElseThrow(),
                    policy.expanded(),
                    "cordon",
                    Instant.EPOCH));
  }

  /** Values are decoded when asked for, so a damaged one holds up only its own name. */
  private void fold(Received received) {
    byte[] bytes = received.letter().key();
    String key = bytes == null ? DIGEST_KEY : new String(bytes, UTF_8);
    if (received.letter().value() == null) {
      named.remove(key);
      pinned.remove(key);
    } else if (key.startsWith(DIGEST_KEY)) {
      pinned.add(key);
    } else {
      named.put(key, received);
    }
    progress.passed(received);
  }
}
