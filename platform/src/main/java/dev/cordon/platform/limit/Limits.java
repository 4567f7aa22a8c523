package dev.cordon.platform.limit;

import java.util.Map;

/** The limits in force: those given, and the usual value for the rest. */
public record Limits(Map<Limit, Integer> given) {
  public int of(Limit limit) {
    return given.getOrDefault(limit, limit.usual());
  }
}
