package dev.cordon.platform.document;

import dev.cordon.platform.document.Node.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Reads YAML from the parser's events. SnakeYAML's own tree would not do: it drops the bare tag in
 * {@code - ! grep TODO}, which turns the command into its opposite.
 */
final class YamlReader {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final String CORE = "tag:yaml.org,2002:";
  private static final Set<String> TAGS =
      Set.of(CORE + "str", CORE + "int", CORE + "float", CORE + "bool", CORE + "seq", CORE + "map");

  private final Parser parser;
  private final Nodes nodes;
  private final Map<String, Node> anchors = new HashMap<>();
  private long aliased;

  private YamlReader(String file, String text) {
    this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
    this.nodes = new Nodes(file);
  }

  static Value read(String file, String text) {
    try {
      return new Value(file, "", new YamlReader(file, text).stream());
    } catch (MarkedYAMLException e) {
      throw explain(file, text, e);
    } catch (ReaderException e) {
      throw new InputError(
          file,
          Encodings.lineAt(text, Math.max(0, text.indexOf(e.getCodePoint()))),
          "YAML cannot hold the character U+%04X; remove it".formatted(e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      throw new InputError(file, 1, "this is not valid YAML: " + e.getMessage());
    }
  }

  /** Leaves out the parser's excerpt of the line, which may hold a credential. */
  private static InputError explain(String file, String text, MarkedYAMLException e) {
    Mark at = e.getProblemMark() == null ? e.getContextMark() : e.getProblemMark();
    Mark from = e.getContextMark();
    String context =
        from == null || from.getLine() == at.getLine()
            ? ""
            : " (" + e.getContext() + " from line " + (from.getLine() + 1) + ")";
    String advice = advice(text, e.getProblem());
    return new InputError(
        file,
        at.getLine() + 1,
        "this is not valid YAML: " + e.getProblem() + context + "; " + advice);
  }

  private static String advice(String text, String problem) {
    if (problem.contains("TAB")) {
      return "indent with spaces";
    }
    if (text.stripLeading().startsWith("```")) {
      return "remove the Markdown fence around it";
    }
    int odd = text.indexOf('\u00a0');
    return odd >= 0
        ? "line " + Encodings.lineAt(text, odd) + " holds a no-break space, so retype it"
        : "check the indentation, and quote text that holds ': ' or starts with a symbol";
  }

  /** An empty document, as a stray {@code ---} makes, is passed over. */
  private Node stream() {
    Node root = new Node.Scalar(1, null);
    parser.getEvent();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      Event start = parser.getEvent();
      Node node = node(1);
      parser.getEvent();
      if (!isNull(node)) {
        if (!isNull(root)) {
          throw error(line(start), "a second document starts here; keep only one");
        }
        root = node;
      }
    }
    return root;
  }

  private Node node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    int line = line(event);
    if (event instanceof AliasEvent) {
      return alias(line, event.getAnchor());
    }
    Node node;
    if (event instanceof ScalarEvent scalar) {
      checkTag(line, scalar.getTag());
      boolean isNull =
          scalar.isPlain() && scalar.getTag() == null && NULLS.contains(scalar.getValue());
      node = isNull ? new Node.Scalar(line, null) : nodes.scalar(line, scalar.getValue());
    } else {
      checkTag(line, ((CollectionStartEvent) event).getTag());
      nodes.checkDepth(line, depth);
      node = event.is(Event.ID.SequenceStart) ? items(line, depth) : entries(line, depth);
      parser.getEvent();
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), node);
    }
    return node;
  }

  private Node alias(int line, String anchor) {
    Node node = anchors.get(anchor);
    if (node == null) {
      throw error(
          line,
          "no anchor %s comes before this alias; quote text that starts with '*'"
              .formatted(InputError.quote(anchor)));
    }
    aliased += node.extent().size();
    nodes.checkSize(line, aliased);
    return node;
  }

  private Node items(int line, int depth) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    return nodes.items(line, items);
  }

  private Node entries(int line, int depth) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      int keyLine = line(parser.peekEvent());
      if (!(node(depth + 1) instanceof Node.Scalar key) || key.text() == null) {
        throw error(keyLine, "a key must be text; put it in quotes");
      }
      nodes.put(entries, key.text(), new Entry(keyLine, node(depth + 1)));
    }
    Entry merge = entries.remove("<<");
    if (merge != null) {
      Node from = merge.value();
      for (Node source : from instanceof Node.Items list ? list.items() : List.of(from)) {
        if (!(source instanceof Node.Entries merged)) {
          throw error(merge.line(), "'<<' merges mappings only; give it an alias of a mapping");
        }
        merged.entries().forEach(entries::putIfAbsent);
      }
    }
    return nodes.entries(line, entries);
  }

  private void checkTag(int line, @Nullable String tag) {
    if (tag != null && !TAGS.contains(tag)) {
      throw error(
          line,
          "the tag %s is not supported; quote text that starts with '!'"
              .formatted(InputError.quote(tag.replace(CORE, "!!"))));
    }
  }

  private InputError error(int line, String problem) {
    return new InputError(nodes.file(), line, problem);
  }

  private static boolean isNull(Node node) {
    return node instanceof Node.Scalar scalar && scalar.text() == null;
  }

  private static int line(Event event) {
    return event.getStartMark().getLine() + 1;
  }
}
