package dev.cordon.platform.door;

/**
 * One line of the ACL table.
 *
 * @param login who has it, by Cordon's name for them
 * @param name a topic, or with a dot at its end every topic that starts so; or what the names of
 *     consumer groups start with, which may be empty
 */
public record Grant(String login, Right right, String name) {
  public boolean isOnTopic(String topic) {
    return !right.isOnGroups() && (isPrefix() ? topic.startsWith(name) : topic.equals(name));
  }

  public boolean isPrefix() {
    return right.isOnGroups() || name.endsWith(".");
  }

  /** What a line gives, or takes. */
  public enum Right {
    read,
    write,
    /** Seeing that a topic is there, and its offsets. Reading and writing imply it. */
    describe,
    readSettings,
    cut,
    useGroups,
    /** Takes back the part of {@link #useGroups} that is another's. */
    avoidGroups;

    public boolean isOnGroups() {
      return this == useGroups || this == avoidGroups;
    }
  }
}
