package dev.cordon.policy.suggest;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Adds to a policy's text in place, so that its comments and layout stay as they are. */
final class PolicyText {
  private final String text;
  private final String newline;

  private PolicyText(String text) {
    this.text = text;
    newline = text.contains("\r\n") ? "\r\n" : "\n";
  }

  /**
   * The text with an edit. There is none if the edit has no place of its own: its rule comes from a
   * preset or shares an item with others, or an anchor would carry it elsewhere too.
   */
  static Optional<String> apply(String text, Edit edit) {
    PolicyText editor = new PolicyText(text);
    List<String> path = List.of(edit.key().split("\\.", -1));
    try {
      Node root = new Yaml(new LoaderOptions()).compose(new StringReader(text.replace('\t', ' ')));
      return edit.exceptTo().isPresent()
          ? editor.except(root, path, edit.exceptTo().get(), edit.item())
          : editor.add(root, path, edit.item());
    } catch (YAMLException notPlainYaml) {
      return Optional.empty();
    }
  }

  private Optional<String> except(Node root, List<String> path, String rule, String item) {
    Optional<Node> list = Optional.of(root);
    for (String key : path) {
      list = list.flatMap(node -> child(node, key)).filter(node -> node.getAnchor() == null);
    }
    for (Node node : list.map(PolicyText::items).orElse(List.of())) {
      if (is(node, rule)) {
        return Optional.of(
            replace(node, "{\"rule\": %s, \"except\": [%s]}".formatted(Edit.quoted(rule), item)));
      }
      if (child(node, "rule").filter(named -> is(named, rule)).isPresent()) {
        return add(node, List.of("except"), item);
      }
    }
    return Optional.empty();
  }

  private Optional<String> add(Node node, List<String> path, String item) {
    if (node.getAnchor() != null) {
      return Optional.empty();
    }
    if (node.getTag().equals(Tag.NULL)) {
      boolean bare = at(node.getStartMark()) == at(node.getEndMark());
      return Optional.of(replace(node, (bare ? " " : "") + flow(path, item)));
    }
    if (path.isEmpty()) {
      return node instanceof SequenceNode list
          ? Optional.of(prepend(list, item, "- " + item))
          : Optional.of(node)
              .filter(one -> one instanceof ScalarNode)
              .map(
                  one ->
                      replace(
                          one,
                          "[" + Edit.quoted(((ScalarNode) one).getValue()) + ", " + item + "]"));
    }
    if (!(node instanceof MappingNode mapping) || child(node, "<<").isPresent()) {
      return Optional.empty();
    }
    List<String> rest = path.subList(1, path.size());
    Optional<Node> next = child(node, path.get(0));
    if (next.isPresent()) {
      return add(next.get(), rest, item);
    }
    String inFlowStyle = Edit.quoted(path.get(0)) + ": " + flow(rest, item);
    return Optional.of(
        mapping.getFlowStyle() == FlowStyle.FLOW
            ? prepend(mapping, inFlowStyle, "")
            : append(mapping, block(path, item)));
  }

  private String prepend(CollectionNode<?> node, String inFlow, String inBlock) {
    int start = at(node.getStartMark());
    if (node.getFlowStyle() == FlowStyle.FLOW) {
      return splice(start + 1, start + 1, inFlow + (node.getValue().isEmpty() ? "" : ", "));
    }
    // A list that is not indented has its mark after the first dash.
    int dash = text.charAt(start) == '-' ? start : text.lastIndexOf('-', start);
    int column = dash - (text.lastIndexOf('\n', dash) + 1);
    return splice(dash, dash, inBlock + newline + " ".repeat(column));
  }

  /** Puts a key on lines of its own, after the last line that holds a value of the mapping. */
  private String append(MappingNode mapping, List<String> lines) {
    String indent = " ".repeat(mapping.getValue().get(0).getKeyNode().getStartMark().getColumn());
    int last = Math.max(0, at(lastLeaf(mapping).getEndMark()) - 1);
    int end = text.indexOf('\n', last);
    String added =
        lines.stream().map(line -> indent + line + newline).collect(Collectors.joining());
    return end < 0 ? text + newline + added : splice(end + 1, end + 1, added);
  }

  private static Node lastLeaf(Node node) {
    if (node instanceof CollectionNode<?> many && many.getFlowStyle() != FlowStyle.FLOW) {
      Object last = many.getValue().get(many.getValue().size() - 1);
      return lastLeaf(last instanceof NodeTuple entry ? entry.getValueNode() : (Node) last);
    }
    return node;
  }

  private static String flow(List<String> path, String item) {
    return path.isEmpty()
        ? "[" + item + "]"
        : "{" + Edit.quoted(path.get(0)) + ": " + flow(path.subList(1, path.size()), item) + "}";
  }

  private static List<String> block(List<String> path, String item) {
    List<String> lines = new ArrayList<>();
    path.forEach(key -> lines.add("  ".repeat(lines.size()) + key + ":"));
    lines.add("  ".repeat(lines.size()) + "- " + item);
    return lines;
  }

  private static Optional<Node> child(Node node, String key) {
    return node instanceof MappingNode mapping
        ? mapping.getValue().stream()
            .filter(entry -> is(entry.getKeyNode(), key))
            .map(NodeTuple::getValueNode)
            .findFirst()
        : Optional.empty();
  }

  private static List<Node> items(Node node) {
    return node instanceof SequenceNode list ? list.getValue() : List.of(node);
  }

  private static boolean is(Node node, String words) {
    return node instanceof ScalarNode scalar
        && scalar.getAnchor() == null
        && scalar.getValue().strip().equals(words);
  }

  private String replace(Node node, String with) {
    return splice(at(node.getStartMark()), at(node.getEndMark()), with);
  }

  private String splice(int from, int to, String with) {
    return text.substring(0, from) + with + text.substring(to);
  }

  /** The parser counts code points. */
  private int at(Mark mark) {
    return text.offsetByCodePoints(0, mark.getIndex());
  }
}
