package dev.cordon.executor.limits;

import java.util.Locale;

/** The cgroup controllers that Cordon uses. */
public enum Controller {
  MEMORY,
  PIDS,
  CPU;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
