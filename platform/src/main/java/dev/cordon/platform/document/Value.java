package dev.cordon.platform.document;

import dev.cordon.platform.document.Node.Entry;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * A part of a document, which knows where it was written. Each accessor reads it as one type, or
 * throws an {@link InputError}.
 */
public final class Value {
  private final String file;
  private final String path;
  private final Node node;

  Value(String file, String path, Node node) {
    this.file = file;
    this.path = path;
    this.node = node;
  }

  /** A scalar exactly as written: {@code 1.10} and {@code no} are text like any other. */
  public String text() {
    if (node instanceof Node.Scalar scalar && scalar.text() != null) {
      return scalar.text();
    }
    if (isNull()) {
      throw error(label() + " has an empty value; write one, or \"\" for empty text");
    }
    String symbols = isMapping() ? "holds ': ' or starts with '{'" : "starts with '['";
    throw error(label() + " must be text, not " + kind() + "; quote text that " + symbols);
  }

  /** A list of texts. One text alone is a list of one. */
  public List<String> texts() {
    return list().stream().map(Value::text).toList();
  }

  /** A list's items. Any other value is a list of one, and null is an empty list. */
  public List<Value> list() {
    if (node instanceof Node.Items list) {
      return list.items().stream().map(item -> new Value(file, path, item)).toList();
    }
    return isNull() ? List.of() : List.of(this);
  }

  public boolean bool() {
    return switch (text().strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw isNot("true or false");
    };
  }

  public int integer() {
    try {
      return Integer.parseInt(text().strip());
    } catch (NumberFormatException e) {
      throw isNot("a whole number of at most " + Integer.MAX_VALUE);
    }
  }

  public Duration duration() {
    return Durations.parse(text())
        .orElseThrow(
            () -> isNot("a duration with a unit, such as 90s, 10m, 2h or 7d, up to 100 years"));
  }

  /** A size in bytes. */
  public long size() {
    return Sizes.parse(text()).orElseThrow(() -> isNot("a size, such as 64k, 512m or 4g"));
  }

  /** Text that must be one of {@code words}. */
  public String oneOf(String... words) {
    if (!List.of(words).contains(text())) {
      throw error(
          label()
              + " cannot be "
              + InputError.quote(text())
              + "; "
              + Spelling.advice(text(), List.of(words)));
    }
    return text();
  }

  /** A mapping from any names to texts, in the order written. */
  public Map<String, String> textMap() {
    return mapValues(Value::text);
  }

  /** A mapping whose keys are the writer's to choose, in the order written. */
  public Map<String, Value> entries() {
    return mapValues(Function.identity());
  }

  /** A mapping with fixed keys. Any other key is an error that names the nearest allowed one. */
  public Mapping mapping(String... allowedKeys) {
    List<String> allowed = List.of(allowedKeys);
    for (Map.Entry<String, Entry> entry : written().entrySet()) {
      if (!allowed.contains(entry.getKey())) {
        throw new InputError(
            file,
            entry.getValue().line(),
            "unknown key %s%s; %s"
                .formatted(
                    InputError.quote(entry.getKey()),
                    path.isEmpty() ? "" : " in " + label(),
                    Spelling.advice(entry.getKey(), allowed)));
      }
    }
    return new Mapping(this, entries(), allowed);
  }

  /**
   * Refuses a document whose {@code version} is given and is another. It comes before {@link
   * #mapping}, which would take a newer version's keys for slips.
   */
  public Value requireVersion(int known) {
    Value version = entries().get("version");
    if (version != null && !version.isNull() && version.integer() != known) {
      throw version.error("this Cordon reads only version " + known + " of this file");
    }
    return this;
  }

  public boolean isNull() {
    return node instanceof Node.Scalar scalar && scalar.text() == null;
  }

  public boolean isMapping() {
    return node instanceof Node.Entries;
  }

  /** Whether this is null, {@code []} or <code>{}</code>. */
  public boolean isEmpty() {
    return isMapping() ? written().isEmpty() : list().isEmpty();
  }

  /** This mapping with {@code key} set to {@code text}. */
  public Value with(String key, String text) {
    Map<String, Entry> entries = new LinkedHashMap<>(written());
    int line = entries.containsKey(key) ? entries.get(key).line() : node.line();
    entries.put(key, new Entry(line, new Node.Scalar(line, text)));
    return new Value(file, path, new Nodes(file).entries(node.line(), entries));
  }

  /** JSON that reads back as this value: aliases written out, scalars as strings, keys sorted. */
  public String toJson() {
    return JsonWriter.write(node);
  }

  /** An error at this value's line, for the caller to throw. */
  public InputError error(String problem) {
    return new InputError(file, node.line(), problem);
  }

  /** What messages call this value: its keys from the top, such as {@code 'commands.deny'}. */
  public String label() {
    return path.isEmpty() ? "the document" : InputError.quote(path);
  }

  private <T> Map<String, T> mapValues(Function<Value, T> read) {
    Map<String, T> values = new LinkedHashMap<>();
    String prefix = path.isEmpty() ? "" : path + ".";
    written()
        .forEach(
            (key, entry) ->
                values.put(key, read.apply(new Value(file, prefix + key, entry.value()))));
    return Collections.unmodifiableMap(values);
  }

  private Map<String, Entry> written() {
    if (node instanceof Node.Entries mapping) {
      return mapping.entries();
    }
    throw error(label() + " must be a mapping, not " + kind() + "; write it as 'key: value' lines");
  }

  private String kind() {
    if (node instanceof Node.Scalar) {
      return isNull() ? "empty" : "text";
    }
    return isMapping() ? "a mapping" : "a list";
  }

  private InputError isNot(String wanted) {
    return error(label() + " is " + InputError.quote(text()) + "; write " + wanted);
  }
}
