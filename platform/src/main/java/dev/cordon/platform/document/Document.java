package dev.cordon.platform.document;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** Reads one YAML or JSON document, in UTF-8, UTF-16 or UTF-32. */
public final class Document {
  /** The most bytes that a document may have, and its greatest size with aliases written out. */
  public static final int MAX_BYTES = 1 << 20;

  /** How deep lists and mappings may nest. */
  public static final int MAX_DEPTH = 32;

  private static final Pattern MAY_BE_JSON = Pattern.compile("\\s*+(?:[{\\[]|//|/\\*)");
  private static final Pattern MEANT_AS_JSON = Pattern.compile("\\s*+(?:\\{\\s*+\"|//|/\\*)");

  private Document() {}

  /**
   * Reads a document from its bytes.
   *
   * @param name what errors call the document, usually its file's name
   * @throws InputError if it is empty, malformed or past a limit
   */
  public static Value parse(String name, byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw new InputError(
          name, 1, "the document is larger than " + Sizes.format(MAX_BYTES) + "; shorten it");
    }
    Value root = read(name, Encodings.decode(name, bytes));
    if (root.isNull()) {
      throw root.error("the document is empty; write at least one key and its value");
    }
    return root;
  }

  /** Reads a document that is already text. */
  public static Value parse(String name, String text) {
    return parse(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** A document's characters, whatever its encoding, without a byte order mark. */
  public static String decode(String name, byte[] bytes) {
    return Encodings.decode(name, bytes);
  }

  /** YAML's parser refuses some real JSON, such as tabs and {@code \/}, so JSON's goes first. */
  private static Value read(String name, String text) {
    if (!MAY_BE_JSON.matcher(text).lookingAt()) {
      return YamlReader.read(name, text);
    }
    try {
      return JsonReader.read(name, text);
    } catch (JacksonException notJson) {
      try {
        return YamlReader.read(name, text);
      } catch (InputError notYaml) {
        throw MEANT_AS_JSON.matcher(text).lookingAt() ? JsonReader.explain(name, notJson) : notYaml;
      }
    }
  }
}
