package dev.cordon.platform.snapshot;

import dev.cordon.platform.git.GitPath;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Walks what differs between the checkouts of two snapshots, and reads nothing of the rest. */
public final class SnapshotDiff {
  /** Deeper than any snapshot that is taken, so only a made-up one reaches it. */
  public static final int MAX_DEPTH = 300;

  /** Takes each file or link that differs, in the order of a walk. At least one side is there. */
  @FunctionalInterface
  public interface Visitor {
    void differs(GitPath path, @Nullable Item before, @Nullable Item after) throws IOException;
  }

  private final SnapshotReader reader;
  private final Visitor visitor;

  private SnapshotDiff(SnapshotReader reader, Visitor visitor) {
    this.reader = reader;
    this.visitor = visitor;
  }

  /** Ignored files count too. Only what is under a {@code .git} does not. */
  public static void between(
      SnapshotReader reader, List<String> checkout, Stored before, Stored after, Visitor visitor)
      throws IOException {
    new SnapshotDiff(reader, visitor)
        .compare(GitPath.ROOT, 0, reader.folder(before, checkout), reader.folder(after, checkout));
  }

  private void compare(GitPath folder, int depth, Optional<Stored> before, Optional<Stored> after)
      throws IOException {
    if (before.equals(after)) {
      return;
    }
    if (depth > MAX_DEPTH) {
      throw new DamagedSnapshot("it is nested too deep", null);
    }
    Map<String, Item> olds = before.isPresent() ? reader.list(before.get()) : Map.of();
    Map<String, Item> news = after.isPresent() ? reader.list(after.get()) : Map.of();
    Set<String> names = new TreeSet<>(olds.keySet());
    names.addAll(news.keySet());
    names.remove(".git");
    for (String name : names) {
      Item old = leaf(olds.get(name));
      Item now = leaf(news.get(name));
      if (!same(old, now)) {
        visitor.differs(folder.child(name), old, now);
      }
      compare(folder.child(name), depth + 1, listing(olds.get(name)), listing(news.get(name)));
    }
  }

  private static boolean same(@Nullable Item old, @Nullable Item now) {
    if (old == null || now == null) {
      return old == null && now == null;
    }
    return old.kind() == now.kind()
        && old.mode() == now.mode()
        && old.content().digest().equals(now.content().digest());
  }

  private static @Nullable Item leaf(@Nullable Item item) {
    return item == null || item.isFolder() ? null : item;
  }

  private static Optional<Stored> listing(@Nullable Item item) {
    return Optional.ofNullable(item).filter(Item::isFolder).map(Item::content);
  }
}
