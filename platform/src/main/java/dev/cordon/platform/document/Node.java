package dev.cordon.platform.document;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document's tree. Aliases share nodes, so each node knows its extent when written out. */
sealed interface Node {
  int line();

  Extent extent();

  /** A scalar as it was written; {@code text} is null for YAML's and JSON's null. */
  record Scalar(int line, @Nullable String text) implements Node {
    @Override
    public Extent extent() {
      return new Extent(text == null ? 1 : 1 + text.length(), 0);
    }
  }

  record Items(int line, List<Node> items, Extent extent) implements Node {}

  record Entries(int line, Map<String, Entry> entries, Extent extent) implements Node {}

  /** A mapping's value, and the line of its key. */
  record Entry(int line, Node value) {}

  record Extent(long size, int depth) {
    static Extent around(Collection<Node> children, long keys) {
      long size = 1 + keys;
      int depth = 0;
      for (Node child : children) {
        size += child.extent().size();
        depth = Math.max(depth, child.extent().depth());
      }
      return new Extent(size, depth + 1);
    }
  }
}
