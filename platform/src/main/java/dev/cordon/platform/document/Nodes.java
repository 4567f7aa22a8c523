package dev.cordon.platform.document;

import dev.cordon.platform.document.Node.Entry;
import dev.cordon.platform.document.Node.Extent;
import java.util.List;
import java.util.Map;

/** Builds one document's nodes, and holds YAML and JSON to the same limits. */
record Nodes(String file) {
  Node scalar(int line, String text) {
    if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw new InputError(file, line, "an escape gives half a character; write both halves");
    }
    return new Node.Scalar(line, text);
  }

  Node items(int line, List<Node> items) {
    return checked(new Node.Items(line, items, Extent.around(items, 0)));
  }

  Node entries(int line, Map<String, Entry> entries) {
    List<Node> values = entries.values().stream().map(Entry::value).toList();
    long keys = entries.keySet().stream().mapToLong(String::length).sum();
    return checked(new Node.Entries(line, entries, Extent.around(values, keys)));
  }

  /** Parsers let the last of two equal keys win, which would drop a rule in silence. */
  void put(Map<String, Entry> entries, String key, Entry entry) {
    Entry first = entries.putIfAbsent(key, entry);
    if (first != null) {
      throw new InputError(
          file,
          entry.line(),
          "the key %s is repeated (first on line %d); join the two into one"
              .formatted(InputError.quote(key), first.line()));
    }
  }

  void checkDepth(int line, int depth) {
    if (depth > Document.MAX_DEPTH) {
      throw new InputError(
          file, line, "values nest more than " + Document.MAX_DEPTH + " deep; flatten them");
    }
  }

  void checkSize(int line, long size) {
    if (size > Document.MAX_BYTES) {
      throw new InputError(
          file,
          line,
          "with its aliases written out the document is larger than %s; use fewer aliases"
              .formatted(Sizes.format(Document.MAX_BYTES)));
    }
  }

  private Node checked(Node node) {
    checkDepth(node.line(), node.extent().depth());
    checkSize(node.line(), node.extent().size());
    return node;
  }
}
