package dev.cordon.platform.door;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.identity.Caller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/**
 * The section {@code kafka} of {@code config.yaml}. Set-up makes topics and ACLs from it, and the
 * services learn from it whose identity each inbound topic has.
 *
 * @param shared the identity of each shared topic that has been given one
 * @param logins what Kafka calls a login, where that is not its name here
 * @param keep logins that are not Cordon's, and whose ACLs set-up leaves alone
 * @param rate the bytes a second that an outsider may write to one broker
 * @param nodeRate the same for a node
 */
public record Principals(
    Set<String> nodes,
    List<Principal> outsiders,
    Map<Door, Caller> shared,
    Map<String, String> logins,
    Set<String> keep,
    OptionalLong rate,
    OptionalLong nodeRate) {
  /** What an empty section means. */
  public static final Principals NONE =
      new Principals(
          Set.of(),
          List.of(),
          Map.of(),
          Map.of(),
          Set.of(),
          OptionalLong.of(1 << 20),
          OptionalLong.of(64 << 20));

  public static Principals read(ConfigFile config) throws IOException {
    return read(config.section("kafka"));
  }

  public static Principals read(Value section) {
    return PrincipalsReader.read(section);
  }

  /**
   * As the embedded broker has them: with the server's own nodes, with a principal for each role
   * that is named after it, and with every login under its own name.
   */
  public Principals local(Collection<String> moreNodes) {
    Set<String> allNodes = new TreeSet<>(nodes);
    allNodes.addAll(moreNodes);
    List<Principal> all = new ArrayList<>(outsiders);
    for (Principal.Kind role : Principal.Kind.values()) {
      String key = role.name();
      if (find(key).isEmpty()) {
        all.add(new Principal(key, Set.of(role), key, List.of(), Principal.Reach.local));
      }
    }
    return new Principals(allNodes, all, shared, Map.of(), keep, rate, nodeRate);
  }

  public Optional<Principal> find(String key) {
    return outsiders.stream().filter(principal -> principal.key().equals(key)).findAny();
  }

  /** What Kafka calls a login. */
  public String login(String name) {
    return logins.getOrDefault(name, name);
  }

  /** Each topic of a door, and the identity that its records have. None is an admin. */
  public Map<String, Caller> topics(Door door) {
    Map<String, Caller> topics = new LinkedHashMap<>();
    topics.put(door.sharedTopic(), shared.getOrDefault(door, Caller.ofTopic(door.sharedTopic())));
    for (Principal principal : outsiders) {
      if (principal.reach() == Principal.Reach.own) {
        Caller caller =
            new Caller(principal.name(), Set.of(door.role), principal.groups(), Optional.empty());
        principal.topic(door).ifPresent(topic -> topics.put(topic, caller));
      }
    }
    return topics;
  }

  /** The identity that a topic's records have, if it is an inbound topic of anyone's. */
  public Optional<Caller> identity(String topic) {
    return Door.of(topic).map(door -> topics(door).get(topic));
  }
}
