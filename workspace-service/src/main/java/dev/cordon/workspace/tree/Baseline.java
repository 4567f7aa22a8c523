package dev.cordon.workspace.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.disk.Stat;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * How each file was when it was checked out, kept where the agent cannot reach it. A file whose
 * inode has not changed since is not read again.
 */
public final class Baseline {
  public static final Baseline NONE = new Baseline(Map.of());

  private static final int VERSION = 1;

  /**
   * One file as it was written.
   *
   * @param onDisk the id that its bytes on disk would have as a blob
   */
  public record Mark(long inode, long changed, long size, ObjectId onDisk) {
    public static Mark of(Stat stat, ObjectId onDisk) {
      return new Mark(stat.inode(), stat.changed(), stat.size(), onDisk);
    }

    boolean untouched(Stat now) {
      return now.inode() == inode && now.changed() == changed && now.size() == size;
    }
  }

  private final Map<String, Mark> marks;

  private Baseline(Map<String, Mark> marks) {
    this.marks = marks;
  }

  /** Saves marks in a new file, which must be on the same disk as the files that they describe. */
  public static void save(Path file, Map<GitPath, Mark> marks) throws IOException {
    long now = Stat.of(Files.createFile(file)).changed();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(VERSION);
    out.writeInt(marks.size());
    for (Map.Entry<GitPath, Mark> each : marks.entrySet()) {
      Mark mark = each.getValue();
      out.writeInt(each.getKey().raw().length());
      out.write(each.getKey().bytes());
      out.writeLong(mark.inode());
      // A file written in this tick of the disk's clock could change again and show no sign.
      out.writeLong(mark.changed() < now ? mark.changed() : Long.MIN_VALUE);
      out.writeLong(mark.size());
      mark.onDisk().copyRawTo(out);
    }
    Files.write(file, bytes.toByteArray());
  }

  public static Baseline load(Path file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
    try {
      if (in.getInt() != VERSION) {
        throw new IOException(file + " was written by another version of Cordon");
      }
      int count = in.getInt();
      Map<String, Mark> marks = new HashMap<>(2 * count);
      byte[] id = new byte[Constants.OBJECT_ID_LENGTH];
      for (int i = 0; i < count; i++) {
        byte[] path = new byte[in.getInt()];
        long inode = in.get(path).getLong();
        long changed = in.getLong();
        long size = in.getLong();
        in.get(id);
        marks.put(
            new String(path, ISO_8859_1), new Mark(inode, changed, size, ObjectId.fromRaw(id)));
      }
      return new Baseline(marks);
    } catch (BufferUnderflowException e) {
      throw new RunFailure(
          "workspace_lost", "The node lost power before the checkout was on its disk.", e);
    }
  }

  /** The id that a stream's bytes would have as a blob. It closes the stream. */
  public static ObjectId idOf(InputStream content, long size) throws IOException {
    MessageDigest hash = Constants.newMessageDigest();
    hash.update(("blob " + size + "\0").getBytes(US_ASCII));
    try (content) {
      content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), hash));
    }
    return ObjectId.fromRaw(hash.digest());
  }

  @Nullable Mark of(GitPath path) {
    return marks.get(path.raw());
  }
}
