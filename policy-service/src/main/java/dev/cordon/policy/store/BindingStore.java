package dev.cordon.policy.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Progress;
import dev.cordon.policy.binding.Scope;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.PolicyBinding;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The bindings. Each read first catches up with the topic, so all replicas give one answer. */
public final class BindingStore {
  /** No policy can have this name, so the tasks of a damaged binding fail. */
  private static final String DAMAGED = "(a damaged binding)";

  private final Bus bus;
  private final Codec codec;
  private final InstantSource clock;
  private final Progress progress = new Progress(Map.of());
  private final Map<String, PolicyBinding> byKey = new TreeMap<>();

  /** Starts to follow the topic. */
  public BindingStore(Bus bus, Codec codec, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.clock = clock;
    bus.follow(Topics.BINDINGS, Map.of(), this::fold);
  }

  /** Every binding, as they all were at one moment, in the order of their keys. */
  public List<PolicyBinding> all() throws IOException, InterruptedException {
    progress.await(bus.ends(Topics.BINDINGS), Freshness.PATIENCE);
    synchronized (byKey) {
      return List.copyOf(byKey.values());
    }
  }

  /** Runs that are already admitted keep the policy that they pinned. */
  public PolicyBinding bind(Scope scope, String policy, boolean shared, String by)
      throws IOException {
    PolicyBinding binding =
        new PolicyBinding(
            scope.repo().text(), scope.submitter(), policy, shared, by, clock.instant());
    bus.send(codec.letter(Topics.BINDINGS, keyOf(binding), binding));
    return binding;
  }

  /** Removes a binding and returns it, if there is one. */
  public Optional<PolicyBinding> unbind(Scope scope) throws IOException, InterruptedException {
    String key = keyOf(scope.repo().text(), scope.submitter());
    Optional<PolicyBinding> found = all().stream().filter(it -> keyOf(it).equals(key)).findFirst();
    if (found.isPresent()) {
      bus.send(new Letter(Topics.BINDINGS, key.getBytes(UTF_8), null, Map.of()));
    }
    return found;
  }

  public static String keyOf(PolicyBinding binding) {
    return keyOf(binding.getRepo(), binding.getSubmitter());
  }

  private static String keyOf(String repo, String submitter) {
    return repo + " " + submitter;
  }

  private void fold(Received received) throws IOException {
    byte[] bytes = received.letter().key();
    String key = bytes == null ? "" : new String(bytes, UTF_8);
    Optional<PolicyBinding> binding =
        received.letter().value() == null || !key.contains(" ")
            ? Optional.empty()
            : Optional.of(read(key, received));
    synchronized (byKey) {
      binding.ifPresentOrElse(it -> byKey.put(key, it), () -> byKey.remove(key));
    }
    progress.passed(received);
  }

  private PolicyBinding read(String key, Received received) throws IOException {
    try {
      return codec.decode(received.letter().value(), PolicyBinding.class);
    } catch (Unreadable e) {
      int space = key.lastIndexOf(' ');
      return new PolicyBinding(
          key.substring(0, space),
          key.substring(space + 1),
          DAMAGED,
          false,
          "unknown",
          received.at());
    }
  }
}
