package dev.cordon.standalone.registry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** How a subject's next schema must relate to its earlier ones. */
enum Level {
  NONE(false, false, false),
  BACKWARD(true, false, false),
  BACKWARD_TRANSITIVE(true, false, true),
  FORWARD(false, true, false),
  FORWARD_TRANSITIVE(false, true, true),
  FULL(true, true, false),
  FULL_TRANSITIVE(true, true, true);

  private final boolean readsOld;
  private final boolean readByOld;
  private final boolean transitive;

  Level(boolean readsOld, boolean readByOld, boolean transitive) {
    this.readsOld = readsOld;
    this.readByOld = readByOld;
    this.transitive = transitive;
  }

  static Level parse(String name) {
    return Arrays.stream(values())
        .filter(level -> level.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Code.INVALID_LEVEL,
                    "compatibility is one of " + Arrays.toString(values())));
  }

  /** Why {@code next} may not follow {@code earlier}, oldest first; empty if it may. */
  List<String> objections(Schema next, List<Entry.Version> earlier) {
    List<String> objections = new ArrayList<>();
    int first = transitive ? 0 : Math.max(0, earlier.size() - 1);
    for (Entry.Version old : earlier.subList(first, earlier.size())) {
      if (readsOld) {
        objections.addAll(unreadable(next, old.schema(), "cannot read version " + old.number()));
      }
      if (readByOld) {
        objections.addAll(
            unreadable(old.schema(), next, "cannot be read by version " + old.number()));
      }
    }
    return objections;
  }

  private static List<String> unreadable(Schema reader, Schema writer, String what) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .map(
            found ->
                "the schema %s: %s at %s (%s)"
                    .formatted(what, found.getType(), found.getLocation(), found.getMessage()))
        .toList();
  }
}
