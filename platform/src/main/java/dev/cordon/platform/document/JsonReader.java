package dev.cordon.platform.document;

import dev.cordon.platform.document.Node.Entry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON, with the comments and trailing commas that editors allow. */
final class JsonReader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final JsonParser parser;
  private final Nodes nodes;

  private JsonReader(JsonParser parser, String file) {
    this.parser = parser;
    this.nodes = new Nodes(file);
  }

  /**
   * @throws JacksonException if the text is not JSON
   */
  static Value read(String file, String text) {
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
      JsonReader reader = new JsonReader(parser, file);
      Node root = parser.nextToken() == null ? new Node.Scalar(1, null) : reader.node(1);
      if (parser.nextToken() != null) {
        throw new InputError(file, reader.line(), "a second document starts here; keep only one");
      }
      return new Value(file, "", root);
    }
  }

  static InputError explain(String file, JacksonException e) {
    TokenStreamLocation at = e.getLocation();
    String problem =
        e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ start).*", "");
    return new InputError(
        file, at == null ? 1 : Math.max(1, at.getLineNr()), "this is not valid JSON: " + problem);
  }

  private Node node(int depth) {
    int line = line();
    return switch (parser.currentToken()) {
      case START_OBJECT -> entries(line, depth);
      case START_ARRAY -> items(line, depth);
      case VALUE_NULL -> new Node.Scalar(line, null);
      default -> nodes.scalar(line, parser.getString());
    };
  }

  private Node entries(int line, int depth) {
    nodes.checkDepth(line, depth);
    Map<String, Entry> entries = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      int keyLine = line();
      parser.nextToken();
      nodes.put(entries, key, new Entry(keyLine, node(depth + 1)));
    }
    return nodes.entries(line, entries);
  }

  private Node items(int line, int depth) {
    nodes.checkDepth(line, depth);
    List<Node> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(node(depth + 1));
    }
    return nodes.items(line, items);
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }
}
