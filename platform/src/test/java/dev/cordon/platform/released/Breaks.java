package dev.cordon.platform.released;

import static org.apache.avro.SchemaCompatibility.SchemaIncompatibilityType.MISSING_UNION_BRANCH;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * What a build breaks of a release. Each must read the other's records, by Avro's own rules. The
 * one exception is a new kind at the end of a union of records, which an old reader skips by its
 * header.
 *
 * <p>Avro would also let a field with a default go, or a name move. Those are breaks here, since a
 * reader would get other values and no error.
 */
final class Breaks {
  private final Set<String> found = new TreeSet<>();
  private final Set<String> compared = new HashSet<>();

  private Breaks() {}

  static Set<String> between(Release released, Release now) {
    Breaks breaks = new Breaks();
    released
        .topics()
        .forEach(
            (topic, old) -> {
              Schema current = now.topics().get(topic);
              if (current == null) {
                breaks.found.add(topic + ": its schema was dropped");
              } else {
                breaks.resolve(topic + ": this build cannot read the release", current, old, false);
                breaks.resolve(topic + ": the release cannot read this build", old, current, true);
                breaks.compare(topic, old, current);
              }
            });
    return breaks.found;
  }

  private void resolve(String what, Schema reader, Schema writer, boolean skipsNewKinds) {
    SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .filter(it -> !(skipsNewKinds && it.getType() == MISSING_UNION_BRANCH))
        .forEach(it -> found.add(what + ": " + it.getType() + " " + it.getMessage()));
  }

  private void compare(String where, Schema old, Schema now) {
    if (!typeOf(old).equals(typeOf(now))) {
      found.add(where + ": its type changed");
      return;
    }
    switch (old.getType()) {
      case RECORD -> fields(old, now);
      case ENUM -> symbols(old, now);
      case UNION -> branches(where, old.getTypes(), now.getTypes());
      case ARRAY -> compare(where, old.getElementType(), now.getElementType());
      case MAP -> compare(where, old.getValueType(), now.getValueType());
      default -> {}
    }
  }

  private void fields(Schema old, Schema now) {
    if (!compared.add(old.getFullName())) {
      return;
    }
    for (Schema.Field field : old.getFields()) {
      String where = old.getName() + "." + field.name();
      Schema.Field kept = now.getField(field.name());
      if (kept == null) {
        found.add(where + ": it was removed");
        continue;
      }
      if (field.hasDefaultValue() && !Objects.deepEquals(field.defaultVal(), kept.defaultVal())) {
        found.add(where + ": its default changed");
      }
      compare(where, field.schema(), kept.schema());
    }
  }

  private void symbols(Schema old, Schema now) {
    if (!startsWith(now.getEnumSymbols(), old.getEnumSymbols())) {
      found.add(old.getName() + ": symbols may only be appended");
    }
    if (now.getEnumDefault() == null || !now.getEnumDefault().equals(old.getEnumDefault())) {
      found.add(old.getName() + ": an enum keeps its default");
    }
  }

  private void branches(String where, List<Schema> old, List<Schema> now) {
    if (!startsWith(names(now), names(old))) {
      found.add(where + ": kinds may only be appended");
      return;
    }
    if (now.size() > old.size()
        && !now.stream().allMatch(kind -> kind.getType() == Schema.Type.RECORD)) {
      found.add(where + ": only a union of records may gain a kind");
    }
    for (int i = 0; i < old.size(); i++) {
      compare(where, old.get(i), now.get(i));
    }
  }

  private static String typeOf(Schema schema) {
    String name = schema.isUnion() ? "" : schema.getFullName();
    return schema.getType() + " " + name + " " + schema.getProp("logicalType");
  }

  private static List<String> names(List<Schema> schemas) {
    return schemas.stream().map(Schema::getFullName).toList();
  }

  private static boolean startsWith(List<String> all, List<String> first) {
    return all.size() >= first.size() && all.subList(0, first.size()).equals(first);
  }
}
