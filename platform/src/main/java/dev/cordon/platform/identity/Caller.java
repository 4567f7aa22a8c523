package dev.cordon.platform.identity;

import dev.cordon.schemas.run.RunId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Someone whose identity is proven. The name goes into the events that they cause.
 *
 * @param run the one run that an agent's token is for
 */
public record Caller(String name, Set<Role> roles, List<String> groups, Optional<RunId> run) {
  /** The holder of the first admin token. */
  public static final Caller ADMIN = of("admin", Role.admin);

  static final String TOPIC_PREFIX = "cordon.";

  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._@+-]{0,99}");

  /** What the name of a principal or a group must look like, for error messages. */
  public static final String NAME_RULE =
      "1 to 100 lower-case letters, digits and '._@+-', starting with a letter or digit";

  public Caller {
    if (roles.contains(Role.agent) != run.isPresent()
        || (run.isPresent() && (roles.size() > 1 || !groups.isEmpty()))) {
      throw new IllegalArgumentException("an agent has one run, and no other role or group");
    }
  }

  /** A principal in no group. */
  public static Caller of(String name, Role... roles) {
    return new Caller(name, Set.of(roles), List.of(), Optional.empty());
  }

  /**
   * A record does not say who wrote it, so an inbound topic acts as one identity, never an admin.
   */
  public static Caller ofTopic(String topic) {
    return of(topic, Role.submitter, Role.reviewer);
  }

  /** Names are in lower case, so that no two of them can pass for one another. */
  public static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  public boolean admin() {
    return roles.contains(Role.admin);
  }

  /** Whether it stands for all who can write to a topic, and not for one person. */
  public boolean isTopic() {
    return name.startsWith(TOPIC_PREFIX);
  }
}
