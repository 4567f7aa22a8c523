package dev.cordon.system.harness;

import java.util.HashMap;
import java.util.Map;

/** Tasks for tests, as maps. */
public final class Tasks {
  /** Allows all but two harmless programs: {@code whoami} is denied, and {@code date} asks. */
  public static final Map<String, Object> COMMANDS =
      Map.of("default", "auto_allow", "deny", "whoami", "require_approval", "date");

  /** Changes the greeting of {@link Repo#withGreeting}. */
  public static final String EDIT = "echo goodbye > greeting.txt";

  private Tasks() {}

  /** A task with the given keys and values, under {@link #COMMANDS} unless it names a policy. */
  public static Map<String, Object> of(Object... keysAndValues) {
    Map<String, Object> task = new HashMap<>();
    task.put("policy", policy());
    put(task, keysAndValues);
    return task;
  }

  /** {@link #COMMANDS}, and the given sections. */
  public static Map<String, Object> policy(Object... keysAndValues) {
    Map<String, Object> policy = new HashMap<>();
    policy.put("commands", COMMANDS);
    put(policy, keysAndValues);
    return policy;
  }

  private static void put(Map<String, Object> map, Object... keysAndValues) {
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object value = keysAndValues[i + 1];
      map.put((String) keysAndValues[i], value instanceof Repo ? value.toString() : value);
    }
  }
}
