package dev.cordon.platform.document;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mapping whose keys have all been checked. A key whose value is null counts as absent. */
public final class Mapping {
  private final Value whole;
  private final Map<String, Value> values;
  private final List<String> allowed;

  Mapping(Value whole, Map<String, Value> values, List<String> allowed) {
    this.whole = whole;
    this.values = values;
    this.allowed = allowed;
  }

  public Optional<Value> get(String key) {
    if (!allowed.contains(key)) {
      throw new IllegalArgumentException(key + " is not among this mapping's keys: " + allowed);
    }
    return Optional.ofNullable(values.get(key)).filter(value -> !value.isNull());
  }

  public Value require(String key) {
    return get(key).orElseThrow(() -> whole.error(whole.label() + " has no '" + key + "'; add it"));
  }

  /** The items under a key; none when it is absent. */
  public List<Value> list(String key) {
    return get(key).map(Value::list).orElse(List.of());
  }
}
