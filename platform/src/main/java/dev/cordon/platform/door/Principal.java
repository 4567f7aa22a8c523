package dev.cordon.platform.door;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Someone outside Cordon who logs in to Kafka.
 *
 * @param key names the login, and ends the names of the principal's own topics
 * @param name the identity that records on those topics have
 * @param reach which topics and consumer groups are the principal's
 */
public record Principal(
    String key, Set<Kind> roles, String name, List<String> groups, Reach reach) {
  /** What a principal is to Cordon. */
  public enum Kind {
    producer,
    reviewer,
    auditor
  }

  /** Where a principal writes, and under which consumer groups it reads. */
  public enum Reach {
    /** Topics and groups of its own. */
    own,
    /** The shared topics, and groups of its own. */
    shared,
    /** The shared topics, and any group that is nobody else's, on a broker that is Cordon's. */
    local
  }

  /** The topic that it writes at a door, if it has the role for that. */
  public Optional<String> topic(Door door) {
    return roles.contains(door.writer)
        ? Optional.of(door.sharedTopic() + (reach == Reach.own ? "." + key : ""))
        : Optional.empty();
  }

  /** Every topic that it writes. */
  public List<String> topics() {
    return Arrays.stream(Door.values()).flatMap(door -> topic(door).stream()).toList();
  }

  /** What the names of its own consumer groups start with. */
  public String groupPrefix() {
    return Logins.PREFIX + "client-" + key + "-";
  }
}
