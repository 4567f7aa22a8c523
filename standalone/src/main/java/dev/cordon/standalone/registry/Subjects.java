package dev.cordon.standalone.registry;

import dev.cordon.standalone.registry.Entry.Setting;
import dev.cordon.standalone.registry.Entry.Version;
import dev.cordon.standalone.registry.Refusal.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** The registry's state and rules. A change is stored before anyone can see it. */
final class Subjects {
  static final int MAX_ENTRIES = 10_000;
  private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,300}");

  private final Map<String, List<Version>> versions = new TreeMap<>();
  private final TreeMap<Integer, String> texts = new TreeMap<>();

  /** By full text, since Avro's own equality passes over docs and aliases. */
  private final Map<String, Integer> ids = new HashMap<>();

  private final Map<String, Level> levels = new HashMap<>();
  private final Consumer<Entry> store;
  private int versionCount;

  /** Starts from stored entries. {@code store} returns once an entry is safe, or throws. */
  Subjects(List<Entry> stored, Consumer<Entry> store) {
    this.store = store;
    stored.forEach(this::apply);
  }

  /** Adds a schema to a subject, unless it is there already. */
  synchronized Version register(String subject, Schema schema) {
    String text = schema.toString();
    Optional<Version> known = find(subject, text);
    if (known.isPresent()) {
      return known.get();
    }
    requireRoomFor(subject);
    List<Version> earlier = versionsOrNone(subject);
    List<String> objections = level(subject).objections(schema, earlier);
    if (!objections.isEmpty()) {
      throw new Refusal(
          Code.INCOMPATIBLE,
          "%s is %s, and %s".formatted(subject, level(subject), String.join("; ", objections)));
    }
    int id = ids.getOrDefault(text, texts.isEmpty() ? 1 : texts.lastKey() + 1);
    Version version = new Version(subject, earlier.size() + 1, id, schema);
    commit(version);
    return version;
  }

  /** Every process asks this at its start, with the very text that is stored, so none is parsed. */
  synchronized Version lookUp(String subject, String text, Supplier<Schema> parsed) {
    requireKnown(subject);
    return find(subject, text)
        .or(() -> find(subject, parsed.get().toString()))
        .orElseThrow(() -> new Refusal(Code.SCHEMA_NOT_FOUND, subject + " has no such schema"));
  }

  /** A schema as Avro writes it. */
  synchronized String text(int id) {
    String text = texts.get(id);
    if (text == null) {
      throw new Refusal(Code.SCHEMA_NOT_FOUND, "no schema has the id " + id);
    }
    return text;
  }

  /** Every place where a schema is registered. */
  synchronized List<Version> uses(int id) {
    text(id);
    return versions.values().stream().flatMap(List::stream).filter(v -> v.id() == id).toList();
  }

  synchronized List<String> names() {
    return List.copyOf(versions.keySet());
  }

  synchronized List<Version> versions(String subject) {
    requireKnown(subject);
    return versionsOrNone(subject);
  }

  synchronized List<Version> versionsOrNone(String subject) {
    return List.copyOf(versions.getOrDefault(subject, List.of()));
  }

  /** A version by its number, or the newest for {@code latest} and {@code -1}. */
  synchronized Version version(String subject, String which) {
    boolean latest = which.equals("latest") || which.equals("-1");
    if (!latest && !which.matches("[1-9][0-9]{0,8}")) {
      throw new Refusal(Code.INVALID_VERSION, "a version is a number from 1, or latest");
    }
    List<Version> all = versions(subject);
    int number = latest ? all.size() : Integer.parseInt(which);
    if (number > all.size()) {
      throw new Refusal(Code.VERSION_NOT_FOUND, subject + " has no version " + number);
    }
    return all.get(number - 1);
  }

  /** The level in force for a subject. */
  synchronized Level level(String subject) {
    return ownLevel(subject).or(() -> ownLevel(Setting.GLOBAL)).orElse(Level.BACKWARD);
  }

  synchronized Optional<Level> ownLevel(String subject) {
    return Optional.ofNullable(levels.get(subject));
  }

  synchronized void setLevel(String subject, Level level) {
    if (!subject.equals(Setting.GLOBAL)) {
      requireRoomFor(subject);
    }
    commit(new Setting(subject, level));
  }

  synchronized Optional<Version> find(String subject, String text) {
    int id = ids.getOrDefault(text, 0);
    return versionsOrNone(subject).stream().filter(version -> version.id() == id).findAny();
  }

  private void requireKnown(String subject) {
    if (!versions.containsKey(subject)) {
      throw new Refusal(Code.SUBJECT_NOT_FOUND, "there is no subject " + subject);
    }
  }

  private void requireRoomFor(String subject) {
    if (!NAME.matcher(subject).matches()) {
      throw new Refusal(
          Code.INVALID_SUBJECT, "a subject has 1 to 300 characters, and no control character");
    }
    if (versionCount + levels.size() >= MAX_ENTRIES) {
      throw new Refusal(
          Code.NOT_PERMITTED, "the registry is full, at " + MAX_ENTRIES + " versions and settings");
    }
  }

  private void commit(Entry entry) {
    store.accept(entry);
    apply(entry);
  }

  private void apply(Entry entry) {
    if (entry instanceof Version version) {
      versions.computeIfAbsent(version.subject(), unused -> new ArrayList<>()).add(version);
      ids.put(texts.computeIfAbsent(version.id(), id -> version.schema().toString()), version.id());
      versionCount++;
    } else if (entry instanceof Setting setting) {
      levels.put(setting.subject(), setting.level());
    }
  }
}
