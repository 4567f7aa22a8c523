package dev.cordon.workspace.tree;

import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;

import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.disk.Stat;
import dev.cordon.workspace.rules.Conversion;
import dev.cordon.workspace.rules.LineEnds;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.jgit.lib.CoreConfig;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.util.io.EolStreamTypeUtil;
import org.jspecify.annotations.Nullable;

/** Stores changed files as blobs, a piece at a time, within the limits of a change. */
final class BlobWriter {
  private final ObjectReader reader;
  private final ObjectInserter inserter;
  private final LfsSink lfs;
  private final Warnings warnings;

  private long bytes;
  private int files;

  BlobWriter(ObjectReader reader, ObjectInserter inserter, LfsSink lfs, Warnings warnings) {
    this.lfs = lfs;
    this.warnings = warnings;
    this.reader = reader;
    this.inserter = inserter;
  }

  /** Whether a file still holds the bytes that were checked out. */
  boolean holds(Folder folder, String name, Stat stat, Baseline.Mark mark) throws IOException {
    return stat.size() == mark.size()
        && Baseline.idOf(folder.read(name, stat), stat.size()).equals(mark.onDisk());
  }

  ObjectId file(Level level, GitPath path, Stat stat, @Nullable TreeEntry base) throws IOException {
    count(path, stat.size());
    Folder folder = level.folder();
    Conversion conversion = level.attributes().of(path);
    if (conversion.lfs() && goesToLfs(level, path, stat)) {
      try (InputStream in = folder.read(path.name(), stat)) {
        return inserter.insert(OBJ_BLOB, lfs.store(in).bytes());
      }
    }
    long dropped = 0;
    if (conversion.text() != Conversion.Text.NEVER) {
      LineEnds ends = LineEnds.of(folder.read(path.name(), stat));
      dropped = ends.crlfs() > 0 && conversion.converts(ends) && !hasCrlf(base) ? ends.crlfs() : 0;
    }
    CoreConfig.EolStreamType ends =
        dropped > 0 ? CoreConfig.EolStreamType.TEXT_LF : CoreConfig.EolStreamType.DIRECT;
    try (InputStream in = EolStreamTypeUtil.wrapInputStream(folder.read(path.name(), stat), ends)) {
      return inserter.insert(OBJ_BLOB, stat.size() - dropped, in);
    }
  }

  ObjectId link(GitPath path, byte[] target) throws IOException {
    count(path, target.length);
    return inserter.insert(OBJ_BLOB, target);
  }

  /** A patch shows only a pointer, so a change cannot move a file to LFS by rules of its own. */
  private boolean goesToLfs(Level level, GitPath path, Stat stat) throws IOException {
    byte[] head = level.folder().head(path.name(), LfsPointer.MAX_BYTES);
    if (stat.size() == 0 || LfsPointer.parse(head).isPresent()) {
      return false;
    }
    boolean inBase = level.baseAttributes(reader).of(path).lfs();
    if (!inBase) {
      warnings.add("Kept as an ordinary file, as only this change assigns it to LFS: " + path);
    }
    return inBase;
  }

  /** A file that was committed with CRLF keeps it, or one edit would rewrite its every line. */
  private boolean hasCrlf(@Nullable TreeEntry base) throws IOException {
    if (base == null || !base.kind().isFile()) {
      return false;
    }
    LineEnds ends = LineEnds.of(reader.open(base.id(), OBJ_BLOB).openStream());
    return ends.crlfs() > 0 && !ends.binary();
  }

  private void count(GitPath path, long size) {
    bytes += size;
    if (size > ChangePack.MAX_FILE_BYTES) {
      throw ChangePack.tooLarge("holds " + path.quoted("") + ", which is over 512 MiB");
    }
    if (bytes > ChangePack.MAX_BYTES || ++files > TreeDiff.MAX_PATHS) {
      throw ChangePack.tooLarge("holds more than 2 GiB or " + TreeDiff.MAX_PATHS + " files");
    }
  }
}
