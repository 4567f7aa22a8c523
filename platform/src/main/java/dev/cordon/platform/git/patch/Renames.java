package dev.cordon.platform.git.patch;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.TreeEntry;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.diff.DiffConfig;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;

/** Pairs deleted files with the added files that they became. */
public final class Renames {
  /** Comparing contents costs the product of the deleted and the added files. */
  private static final long MAX_COMPARISONS = 400 * 400;

  private static final ObjectId EMPTY_FILE =
      ObjectId.fromString("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");

  private final Map<String, TreeEntry> deleted = new LinkedHashMap<>();
  private final Map<String, TreeEntry> added = new LinkedHashMap<>();
  private final List<FilePatch> patches = new ArrayList<>();

  private Renames() {}

  /** Every difference as a file's patch, ordered by new path. */
  public static List<FilePatch> find(ObjectReader reader, List<TreeDiff.Difference> differences)
      throws IOException {
    Renames renames = new Renames();
    differences.forEach(renames::sort);
    renames.pairEqual();
    renames.pairSimilar(reader);
    return renames.finish();
  }

  private void sort(TreeDiff.Difference difference) {
    TreeEntry before = difference.before();
    TreeEntry after = difference.after();
    if (after == null && before != null && canMove(before)) {
      deleted.put(difference.path().raw(), before);
    } else if (before == null && after != null && canMove(after)) {
      added.put(difference.path().raw(), after);
    } else {
      patches.add(new FilePatch(difference.path(), difference.path(), before, after));
    }
  }

  private static boolean canMove(TreeEntry entry) {
    return entry.kind().isFile() && !entry.id().equals(EMPTY_FILE);
  }

  private void pairEqual() {
    Map<ObjectId, Deque<String>> byContent = new HashMap<>();
    deleted.forEach(
        (path, entry) -> byContent.computeIfAbsent(entry.id(), id -> new ArrayDeque<>()).add(path));
    new LinkedHashMap<>(added)
        .forEach(
            (path, entry) -> {
              Deque<String> sources = byContent.get(entry.id());
              if (sources != null && !sources.isEmpty()) {
                pair(sources.remove(), path);
              }
            });
  }

  private void pairSimilar(ObjectReader reader) throws IOException {
    long comparisons = (long) deleted.size() * added.size();
    if (comparisons == 0 || comparisons > MAX_COMPARISONS) {
      return;
    }
    RenameDetector detector = new RenameDetector(reader, new Config().get(DiffConfig.KEY));
    detector.setRenameLimit(0);
    detector.setBigFileThreshold(1 << 20);
    detector.setSkipContentRenamesForBinaryFiles(true);
    deleted.forEach((path, entry) -> detector.add(new Candidate(path, entry, false)));
    added.forEach((path, entry) -> detector.add(new Candidate(path, entry, true)));
    for (DiffEntry found : detector.compute()) {
      pair(found.getOldPath(), found.getNewPath());
    }
  }

  private void pair(String from, String to) {
    if (deleted.containsKey(from) && added.containsKey(to)) {
      patches.add(
          new FilePatch(
              new GitPath(from), new GitPath(to), deleted.remove(from), added.remove(to)));
    }
  }

  private List<FilePatch> finish() {
    deleted.forEach(
        (path, entry) ->
            patches.add(new FilePatch(new GitPath(path), new GitPath(path), entry, null)));
    added.forEach(
        (path, entry) ->
            patches.add(new FilePatch(new GitPath(path), new GitPath(path), null, entry)));
    patches.sort(Comparator.comparing(patch -> patch.to().raw()));
    return patches;
  }

  private static final class Candidate extends DiffEntry {
    Candidate(String path, TreeEntry entry, boolean isNew) {
      AbbreviatedObjectId id = AbbreviatedObjectId.fromObjectId(entry.id());
      AbbreviatedObjectId none = AbbreviatedObjectId.fromObjectId(ObjectId.zeroId());
      changeType = isNew ? ChangeType.ADD : ChangeType.DELETE;
      oldPath = isNew ? DEV_NULL : path;
      newPath = isNew ? path : DEV_NULL;
      oldId = isNew ? none : id;
      newId = isNew ? id : none;
      oldMode = isNew ? FileMode.MISSING : FileMode.REGULAR_FILE;
      newMode = isNew ? FileMode.REGULAR_FILE : FileMode.MISSING;
    }
  }
}
