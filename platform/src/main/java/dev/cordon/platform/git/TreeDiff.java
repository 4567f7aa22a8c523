package dev.cordon.platform.git;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.lib.ObjectChecker;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two trees. It reads nothing of what is the same in both, and refuses a new
 * tree that differs in any way that a patch could not show.
 */
public final class TreeDiff {
  /** The most paths that a change may touch. */
  public static final int MAX_PATHS = 200_000;

  private static final long MAX_NAME_BYTES = 32 << 20;

  /** A file, link or submodule that differs. At least one side is there. */
  public record Difference(GitPath path, @Nullable TreeEntry before, @Nullable TreeEntry after) {}

  private final ObjectReader reader;
  private final List<Difference> differences = new ArrayList<>();
  private final Set<ObjectId> oldObjects = new LinkedHashSet<>();
  private final Set<ObjectId> newObjects = new LinkedHashSet<>();
  private long nameBytes;

  private TreeDiff(ObjectReader reader) {
    this.reader = reader;
  }

  public static TreeDiff between(ObjectReader reader, ObjectId before, ObjectId after)
      throws IOException {
    TreeDiff diff = new TreeDiff(reader);
    diff.compare(GitPath.ROOT, 0, before, after);
    diff.differences.sort(Comparator.comparing(difference -> difference.path().raw()));
    diff.oldObjects.remove(Trees.EMPTY);
    diff.newObjects.remove(Trees.EMPTY);
    return diff;
  }

  /** The differences, by path. */
  public List<Difference> differences() {
    return Collections.unmodifiableList(differences);
  }

  /** The old trees and blobs along every changed path. */
  public Set<ObjectId> oldObjects() {
    return Collections.unmodifiableSet(oldObjects);
  }

  /** The new trees and blobs along every changed path. */
  public Set<ObjectId> newObjects() {
    return Collections.unmodifiableSet(newObjects);
  }

  private void compare(GitPath folder, int depth, ObjectId before, ObjectId after)
      throws IOException {
    if (before.equals(after)) {
      return;
    }
    if (depth > Trees.MAX_DEPTH) {
      throw ChangePack.tooLarge("nests folders more than " + Trees.MAX_DEPTH + " deep");
    }
    oldObjects.add(before);
    newObjects.add(after);
    byte[] written = Trees.bytes(reader, after);
    new ObjectChecker().checkTree(after, written);
    Map<String, TreeEntry> olds = Trees.read(reader, before);
    Map<String, TreeEntry> news = Trees.read(reader, after);
    if (!Arrays.equals(written, Trees.format(news.values()))) {
      throw new CorruptObjectException(after, "git would not write a tree in this way");
    }
    int found = differences.size();
    Set<String> names = new LinkedHashSet<>(olds.keySet());
    names.addAll(news.keySet());
    for (String name : names) {
      if (!Objects.equals(olds.get(name), news.get(name))) {
        compareEntries(folder.child(name), depth, olds.get(name), news.get(name));
      }
    }
    if (differences.size() == found && !after.equals(Trees.EMPTY)) {
      throw new CorruptObjectException(after, "it differs from the base, yet no file does");
    }
  }

  private void compareEntries(
      GitPath path, int depth, @Nullable TreeEntry before, @Nullable TreeEntry after)
      throws IOException {
    if (after != null && GitPath.isReserved(after.name(), after.kind() == TreeEntry.Kind.LINK)) {
      throw new CorruptObjectException("git does not allow the path " + path.quoted(""));
    }
    if (after != null && after.isFolder() && after.id().equals(Trees.EMPTY)) {
      throw new CorruptObjectException("the folder " + path.quoted("") + " is empty");
    }
    nameBytes += path.raw().length();
    if (differences.size() >= MAX_PATHS || nameBytes > MAX_NAME_BYTES) {
      throw ChangePack.tooLarge("touches more than " + MAX_PATHS + " paths, or 32 MiB of names");
    }
    TreeEntry oldLeaf = leaf(before, oldObjects);
    TreeEntry newLeaf = leaf(after, newObjects);
    if (oldLeaf != null || newLeaf != null) {
      differences.add(new Difference(path, oldLeaf, newLeaf));
    }
    compare(path, depth + 1, tree(before), tree(after));
  }

  private static @Nullable TreeEntry leaf(@Nullable TreeEntry entry, Set<ObjectId> objects) {
    if (entry != null && entry.kind().isBlob()) {
      objects.add(entry.id());
    }
    return entry == null || entry.isFolder() ? null : entry;
  }

  private static ObjectId tree(@Nullable TreeEntry entry) {
    return entry != null && entry.isFolder() ? entry.id() : Trees.EMPTY;
  }
}
