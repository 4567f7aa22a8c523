package dev.cordon.policy.file;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a policy can say but this version cannot enforce. Each is refused, never ignored. */
final class Unenforced {
  private static final Map<String, List<String>> KEYS = Map.of("sandbox", List.of("preview_ports"));

  private Unenforced() {}

  /** A section that may hold the {@code enforced} keys, and others only if they ask for nothing. */
  static Mapping section(String name, Value value, String... enforced) {
    List<String> refused = KEYS.getOrDefault(name, List.of());
    Mapping section =
        value.mapping(Stream.concat(Stream.of(enforced), refused.stream()).toArray(String[]::new));
    for (String key : refused) {
      Value given = section.get(key).orElse(null);
      if (given != null && !given.isEmpty()) {
        throw given.error(
            given.label() + " is not enforced yet, so a policy cannot hold it; remove it");
      }
    }
    return section;
  }
}
