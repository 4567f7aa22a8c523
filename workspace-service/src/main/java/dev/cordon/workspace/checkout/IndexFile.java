package dev.cordon.workspace.checkout;

import dev.cordon.workspace.disk.Stat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import org.eclipse.jgit.lib.Constants;

/**
 * Writes git's index, version 2. JGit's own writer leaves out each file's inode and owner, which
 * makes the agent's first {@code git status} read every file again.
 */
final class IndexFile {
  private static final int SIGNATURE = 0x44495243;
  private static final int FIXED_BYTES = 62;
  private static final long SECOND = 1_000_000_000;

  private IndexFile() {}

  /** Writes the index of files that are sorted by path. */
  static void write(Path index, List<Written> files) throws IOException {
    int size = files.stream().mapToInt(IndexFile::sizeOf).sum();
    ByteBuffer out = ByteBuffer.allocate(12 + size + Constants.OBJECT_ID_LENGTH);
    out.putInt(SIGNATURE).putInt(2).putInt(files.size());
    for (Written file : files) {
      int end = out.position() + sizeOf(file);
      Stat stat = file.stat();
      out.putInt((int) (stat.changed() / SECOND)).putInt((int) (stat.changed() % SECOND));
      out.putInt((int) (stat.modified() / SECOND)).putInt((int) (stat.modified() % SECOND));
      out.putInt((int) stat.device()).putInt((int) stat.inode());
      out.putInt(file.entry().kind().mode()).putInt(stat.user()).putInt(stat.group());
      out.putInt((int) stat.size());
      file.entry().id().copyRawTo(out);
      out.putShort((short) file.path().raw().length()).put(file.path().bytes()).position(end);
    }
    MessageDigest sum = Constants.newMessageDigest();
    sum.update(out.array(), 0, out.position());
    Files.write(index, out.put(sum.digest()).array());
  }

  /** An entry ends in one to eight NULs, on a multiple of eight bytes. */
  private static int sizeOf(Written file) {
    return (FIXED_BYTES + file.path().raw().length() + 8) & ~7;
  }
}
