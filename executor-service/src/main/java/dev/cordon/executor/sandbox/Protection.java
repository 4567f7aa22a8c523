package dev.cordon.executor.sandbox;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** One thing that a sandbox can enforce. */
public enum Protection {
  /** Only named parts of the node are visible, and only named paths are writable. */
  FILES,
  /** There is no network interface but the sandbox's own loopback. */
  NETWORK,
  /** Commands are not root, hold no capability and can gain none. */
  PRIVILEGES,
  /** Dangerous system calls are refused, new user namespaces among them. */
  SYSCALLS,
  /** Commands talk to a kernel that is not the node's. */
  KERNEL,
  /** Watched programs wait for an answer before they start. */
  EXEC_GATE,
  /** The workspace files that commands open for reading are reported. */
  FILE_READS,
  /** Commands cannot read each other's variables, memory or descriptors. */
  SEPARATION,
  /** The limit on memory. */
  MEMORY,
  /** The limit on processes. */
  PROCESSES,
  /** The limit on processor time. */
  CPU,
  /** The limit on disk space. */
  DISK;

  /** The name for records and documents, such as {@code exec_gate}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** An unmodifiable copy that lists protections in the order above. */
  public static <V> Map<Protection, V> inOrder(Map<Protection, V> entries) {
    Map<Protection, V> copy = new EnumMap<>(Protection.class);
    copy.putAll(entries);
    return Collections.unmodifiableMap(copy);
  }
}
