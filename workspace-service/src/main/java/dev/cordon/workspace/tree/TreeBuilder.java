package dev.cordon.workspace.tree;

import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;
import static org.eclipse.jgit.lib.Constants.OBJ_TREE;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.TreeEntry.Kind;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.disk.Stat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * Builds the tree that {@code git add -A} would, from the files alone. What the base holds counts
 * as tracked; no index, config or hook of the folder is read. Use a builder once.
 */
public final class TreeBuilder {
  /** Leaves room, within the 4,096 bytes of a path, for the folder that holds a checkout. */
  public static final int LONGEST_PATH = 3000;

  private final ObjectReader reader;
  private final ObjectInserter inserter;
  private final BlobWriter blobs;
  private final Selection selection;
  private final Baseline baseline;
  private final Warnings warnings;
  private final Cancellation cancellation;

  /**
   * Makes a builder for one walk.
   *
   * @param baseline how the base was checked out
   */
  public TreeBuilder(
      TreeStore store,
      Selection selection,
      Baseline baseline,
      Warnings warnings,
      Cancellation cancellation) {

    this.reader = store.reader();
    this.inserter = store.inserter();
    this.blobs = new BlobWriter(reader, inserter, store.lfs(), warnings);
    this.selection = selection;
    this.baseline = baseline;
    this.warnings = warnings;
    this.cancellation = cancellation;
  }

  /** The tree of the files in {@code folder}. */
  public ObjectId build(Folder folder, ObjectId baseTree) throws IOException {
    return treeOf(null, folder, GitPath.ROOT, baseTree);
  }

  private ObjectId treeOf(@Nullable Level above, Folder folder, GitPath path, ObjectId baseTree)
      throws IOException {
    Level level = new Level(above, folder, path, Trees.read(reader, baseTree), selection);
    Map<String, TreeEntry> entries = new HashMap<>();
    for (String name : folder.names()) {
      cancellation.check();
      TreeEntry entry = entryOf(level, name, level.bases().get(name));
      if (entry != null) {
        entries.put(name, entry);
      }
    }
    return finish(path, baseTree, level.bases(), entries);
  }

  /** A submodule's files belong to another repository, so the most that they get is a warning. */
  private void checkSubmodule(Level level, GitPath path, Stat stat, ObjectId commit)
      throws IOException {
    ObjectId base = Trees.of(reader, reader.has(commit) ? Optional.of(commit) : Optional.empty());
    TreeStore unsaved = new TreeStore(reader, inserter, LfsSink.UNSAVED);
    TreeBuilder inner = new TreeBuilder(unsaved, selection, baseline, warnings, cancellation);
    boolean same;
    try (Folder folder = level.folder().enter(path.name(), stat)) {
      // A clone leaves its submodules empty unless it is told otherwise.
      same = folder.names().isEmpty() || inner.treeOf(null, folder, path, base).equals(base);
    } catch (RunFailure tooLarge) {
      same = false;
    }
    if (!same) {
      warnings.add("Edits inside a submodule are not part of the change: " + path);
    }
  }

  private @Nullable TreeEntry entryOf(Level level, String name, @Nullable TreeEntry base)
      throws IOException {
    GitPath path = level.path().child(name);
    if (name.equals(".git")) {
      if (level.depth() > 0 && !level.leavesOut(path, true)) {
        warnings.add("A repository's files are taken without its history: " + level.path());
      }
      return null;
    }
    if (selection.keepsBase(path)) {
      if (selection.hidden().names(path)) {
        warnings.add("Left out of the change, as the policy hides this path: " + path);
      }
      return null;
    }
    Stat stat = level.folder().stat(name);
    if (base != null && base.kind() == Kind.SUBMODULE && stat.isFolder()) {
      checkSubmodule(level, path, stat, base.id());
      return base;
    }
    boolean tracked = base != null && (base.isFolder() ? stat.isFolder() : !stat.isFolder());
    if (!tracked && level.leavesOut(path, stat.isFolder())) {
      return null;
    }
    Optional<String> refusal = refusal(level, path, stat);
    if (refusal.isPresent()) {
      warnings.add("Left out of the change, as " + refusal.get() + ": " + path);
      return null;
    }
    if (!stat.isFolder()) {
      return leafOf(level, path, stat, tracked ? base : null);
    }
    try (Folder folder = level.folder().enter(name, stat)) {
      ObjectId baseTree = base != null && base.isFolder() ? base.id() : Trees.EMPTY;
      ObjectId tree = treeOf(level, folder, path, baseTree);
      return tree.equals(Trees.EMPTY) ? null : new TreeEntry(name, Kind.FOLDER, tree);
    }
  }

  private static Optional<String> refusal(Level level, GitPath path, Stat stat) {
    if (!stat.isFolder() && !stat.isFile() && !stat.isLink()) {
      return Optional.of("git cannot hold a socket, pipe or device");
    }
    if (GitPath.isReserved(path.name(), stat.isLink())) {
      return Optional.of("git does not allow the name");
    }
    if (path.raw().length() > LONGEST_PATH
        || (stat.isFolder() && level.depth() >= Trees.MAX_DEPTH)) {
      return Optional.of("it is nested too deep");
    }
    return Optional.empty();
  }

  private @Nullable TreeEntry leafOf(Level level, GitPath path, Stat stat, @Nullable TreeEntry base)
      throws IOException {
    String name = path.name();
    Kind kind = stat.isLink() ? Kind.LINK : stat.isExecutable() ? Kind.EXECUTABLE : Kind.FILE;
    Baseline.Mark mark = baseline.of(path);
    if (base != null && mark != null && (base.kind() == Kind.LINK) == stat.isLink()) {
      boolean same =
          mark.untouched(stat)
              || (stat.isLink()
                  ? inserter.idFor(OBJ_BLOB, level.folder().target(name)).equals(mark.onDisk())
                  : blobs.holds(level.folder(), name, stat, mark));
      if (same) {
        return new TreeEntry(name, kind, base.id());
      }
    }
    HeldBack.Content content =
        () ->
            stat.isLink()
                ? new ByteArrayInputStream(level.folder().target(name))
                : level.folder().read(name, stat);
    if (warnings.heldBack().holds(path, content)) {
      return base;
    }
    ObjectId id =
        stat.isLink()
            ? blobs.link(path, level.folder().target(name))
            : blobs.file(level, path, stat, base);
    return new TreeEntry(name, kind, id);
  }

  /** Adds what keeps its base version although the disk lacks it, and stores the tree. */
  private ObjectId finish(
      GitPath folder,
      ObjectId baseTree,
      Map<String, TreeEntry> bases,
      Map<String, TreeEntry> entries)
      throws IOException {
    for (TreeEntry base : bases.values()) {
      TreeEntry found = entries.get(base.name());
      if (found == null && base.id().equals(Trees.EMPTY)) {
        entries.put(base.name(), base);
      } else if (found == null || (base.isFolder() && !found.isFolder())) {
        GitPath path = folder.child(base.name());
        TreeEntry kept = keptOf(path, base);
        if (kept != null && entries.put(base.name(), kept) != null) {
          warnings.add("Left out of the change, as it replaces hidden or scratch files: " + path);
        }
      }
    }
    if (entries.equals(bases)) {
      return baseTree;
    }
    return inserter.insert(OBJ_TREE, Trees.format(entries.values()));
  }

  private @Nullable TreeEntry keptOf(GitPath path, TreeEntry base) throws IOException {
    if (selection.keepsBase(path)) {
      return base;
    }
    if (!base.isFolder() || !selection.mayKeepBaseUnder(path)) {
      return null;
    }
    ObjectId tree = finish(path, base.id(), Trees.read(reader, base.id()), new HashMap<>());
    return tree.equals(Trees.EMPTY) ? null : new TreeEntry(base.name(), Kind.FOLDER, tree);
  }
}
