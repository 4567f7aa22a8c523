package dev.cordon.cli.init;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.json.Lenient;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One folder of the sources. A file that cannot be read counts as empty, and leaves a note.
 *
 * @param prefix its path and a slash, or nothing for the top
 */
record Folder(Sources sources, String prefix, Set<String> notes) {
  Folder top() {
    return new Folder(sources, "", notes);
  }

  String path(String name) {
    return prefix + name;
  }

  boolean has(String name) {
    return sources.paths().contains(path(name));
  }

  Optional<String> first(String... names) {
    return Stream.of(names).filter(this::has).findFirst();
  }

  /** The files at any depth whose paths from here match a regular expression. */
  Stream<String> find(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return sources.paths().subSet(prefix, prefix + Character.MAX_VALUE).stream()
        .map(path -> path.substring(prefix.length()))
        .filter(name -> pattern.matcher(name).matches());
  }

  boolean hasAny(String regex) {
    return find(regex).findAny().isPresent();
  }

  String text(String name) {
    if (!has(name)) {
      return "";
    }
    try {
      byte[] bytes = sources.start(path(name));
      if (bytes.length <= Document.MAX_BYTES) {
        return Document.decode(path(name), bytes);
      }
      note(
          "%s is over %s, and was not read."
              .formatted(path(name), Sizes.format(Document.MAX_BYTES)));
    } catch (InputError e) {
      note("%s was not read: %s.".formatted(path(name), e.problem()));
    } catch (IOException e) {
      note("%s was not read: %s.".formatted(path(name), e.getMessage()));
    }
    return "";
  }

  /** Whether a file holds a match, where {@code ^} is the start of any line. */
  boolean says(String name, String regex) {
    return Pattern.compile(regex, Pattern.MULTILINE).matcher(text(name)).find();
  }

  JsonNode json(String name) {
    JsonNode json = Lenient.parse(text(name));
    if (!json.isObject()) {
      note("%s is not a JSON object, so its scripts are unknown.".formatted(path(name)));
    }
    return json;
  }

  void note(String text) {
    notes.add(text);
  }
}
