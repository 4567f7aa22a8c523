package dev.cordon.platform.git.patch;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.schemas.avro.PathChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file's part of a patch. The two paths differ only for a rename.
 *
 * @param before what was at {@code from}; none for a new file
 * @param after what is at {@code to}; none for a deleted file
 */
public record FilePatch(
    GitPath from, GitPath to, @Nullable TreeEntry before, @Nullable TreeEntry after) {
  PathChange change() {
    if (before == null) {
      return PathChange.added;
    }
    if (after == null) {
      return PathChange.deleted;
    }
    return from.equals(to) ? PathChange.modified : PathChange.renamed;
  }

  /** A patch can turn a file into a link, or the like, only by deleting it and adding it again. */
  List<FilePatch> steps() {
    boolean sameType =
        before == null
            || after == null
            || before.kind() == after.kind()
            || (before.kind().isFile() && after.kind().isFile());
    return sameType
        ? List.of(this)
        : List.of(new FilePatch(from, to, before, null), new FilePatch(from, to, null, after));
  }
}
