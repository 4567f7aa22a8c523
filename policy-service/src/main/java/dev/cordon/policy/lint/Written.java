package dev.cordon.policy.lint;

import dev.cordon.platform.document.Value;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A policy as its author wrote it, and the remarks on it. A rule that only a preset brings in gets
 * no remark, since the author cannot mend it.
 */
final class Written {
  private static final List<String> NAMING_KEYS = List.of("rule", "host", "name");

  private final Value document;
  private final Set<Remark> remarks = new LinkedHashSet<>();

  Written(Value document) {
    this.document = document;
  }

  List<Remark> remarks() {
    return remarks.stream().sorted(Comparator.comparingInt(Remark::line)).toList();
  }

  /** Remarks on the item under {@code key} whose text is {@code rule}, if the author wrote one. */
  void remark(Remark.Kind kind, String key, String rule, String message) {
    items(key).stream()
        .flatMap(item -> names(item).stream())
        .filter(name -> name.text().strip().equals(rule))
        .findFirst()
        .ifPresent(name -> remark(kind, key, name, rule, message));
  }

  void remark(Remark.Kind kind, String key, Value at, String rule, String message) {
    remarks.add(new Remark(kind, key, rule, at.error("").line(), message));
  }

  /** The items under a key such as {@code commands.deny}. */
  List<Value> items(String key) {
    Value at = document;
    for (String part : key.split("\\.", -1)) {
      at = at.isMapping() ? at.entries().get(part) : null;
      if (at == null) {
        return List.of();
      }
    }
    return at.list();
  }

  /** The texts that the items under a key go by. */
  Set<String> texts(String key) {
    return items(key).stream()
        .flatMap(item -> names(item).stream())
        .map(name -> name.text().strip())
        .collect(Collectors.toSet());
  }

  /** The texts that an item goes by. */
  static List<Value> names(Value item) {
    return item.isMapping()
        ? NAMING_KEYS.stream()
            .flatMap(key -> Stream.ofNullable(item.entries().get(key)))
            .flatMap(value -> value.list().stream())
            .toList()
        : List.of(item);
  }
}
