package dev.cordon.platform.logging;

import java.util.Arrays;
import java.util.Optional;

/** How a log's records are written. */
public enum LogFormat {
  json,
  text;

  public static Optional<LogFormat> named(String name) {
    return Arrays.stream(values()).filter(format -> format.name().equals(name)).findFirst();
  }
}
