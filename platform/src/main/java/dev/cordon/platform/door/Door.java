package dev.cordon.platform.door;

import dev.cordon.platform.identity.Role;
import dev.cordon.schemas.Topics;
import java.util.Arrays;
import java.util.Optional;

/** A kind of record that outsiders write. It has a shared topic, and one for each principal. */
public enum Door {
  tasks(Topics.TASKS, Principal.Kind.producer, Role.submitter),
  decisions(Topics.APPROVAL_DECISIONS, Principal.Kind.reviewer, Role.reviewer);

  private final String shared;
  final Principal.Kind writer;
  final Role role;

  Door(String shared, Principal.Kind writer, Role role) {
    this.shared = shared;
    this.writer = writer;
    this.role = role;
  }

  /** The door that a topic belongs to by its name, whether or not anyone is configured for it. */
  public static Optional<Door> of(String topic) {
    return Arrays.stream(values())
        .filter(door -> topic.equals(door.shared) || topic.startsWith(door.shared + "."))
        .findAny();
  }

  public String sharedTopic() {
    return shared;
  }
}
