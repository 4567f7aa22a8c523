package dev.cordon.workspace.tree;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.Trees;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.rules.Attributes;
import dev.cordon.workspace.rules.Ignores;
import java.io.IOException;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/** One open folder of a walk. Its rule files are read only when something in it has changed. */
final class Level {
  private final @Nullable Level above;
  private final Folder folder;
  private final GitPath path;
  private final int depth;
  private final Map<String, TreeEntry> bases;
  private final Selection selection;
  private @Nullable Boolean leftOut;
  private @Nullable Ignores ignores;
  private @Nullable Attributes attributes;
  private @Nullable Attributes baseAttributes;

  Level(
      @Nullable Level above,
      Folder folder,
      GitPath path,
      Map<String, TreeEntry> bases,
      Selection selection) {
    this.bases = bases;
    this.above = above;
    this.folder = folder;
    this.path = path;
    this.depth = above == null ? 0 : above.depth + 1;
    this.selection = selection;
  }

  Folder folder() {
    return folder;
  }

  GitPath path() {
    return path;
  }

  /** What the base has in this folder. */
  Map<String, TreeEntry> bases() {
    return bases;
  }

  int depth() {
    return depth;
  }

  /** Whether a path in this folder stays out of the tree unless the base has it. */
  boolean leavesOut(GitPath child, boolean isFolder) throws IOException {
    if (leftOut == null) {
      leftOut = above != null && above.leavesOut(path, true);
    }
    return leftOut || selection.artifacts().names(child) || ignores().ignores(child, isFolder);
  }

  Attributes attributes() throws IOException {
    if (attributes == null) {
      Attributes outer = above == null ? Attributes.NONE : above.attributes();
      attributes = outer.with(path, folder.head(Attributes.FILE, Ignores.MAX_FILE_BYTES));
    }
    return attributes;
  }

  /** The attributes as the base has them, which the agent cannot have changed. */
  Attributes baseAttributes(ObjectReader reader) throws IOException {
    if (baseAttributes == null) {
      Attributes outer = above == null ? Attributes.NONE : above.baseAttributes(reader);
      baseAttributes =
          outer.with(path, Trees.head(reader, bases.get(Attributes.FILE), Ignores.MAX_FILE_BYTES));
    }
    return baseAttributes;
  }

  private Ignores ignores() throws IOException {
    if (ignores == null) {
      Ignores outer = above == null ? selection.ignores() : above.ignores();
      ignores = outer.with(path, folder.head(Ignores.FILE, Ignores.MAX_FILE_BYTES));
    }
    return ignores;
  }
}
