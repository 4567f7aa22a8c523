package dev.cordon.platform.git;

import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;
import static org.eclipse.jgit.lib.Constants.OBJ_COMMIT;
import static org.eclipse.jgit.lib.Constants.OBJ_TREE;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectChecker;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * Git's pack format with every object whole. JGit's parser resolves deltas and holds trees in
 * memory whatever their size; this one bounds each object before it reads it, and streams it.
 */
final class PlainPack {
  private static final int MAGIC = 0x5041434b;
  private static final int VERSION = 2;
  private static final int MAX_OBJECTS = 5 * TreeDiff.MAX_PATHS;
  private static final int BUFFER = 1 << 16;

  private PlainPack() {}

  static void write(ObjectReader reader, Collection<ObjectId> objects, OutputStream to)
      throws IOException {
    MessageDigest sum = Constants.newMessageDigest();
    DataOutputStream out = new DataOutputStream(new DigestOutputStream(to, sum));
    out.writeInt(MAGIC);
    out.writeInt(VERSION);
    out.writeInt(objects.size());
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try {
      for (ObjectId id : objects) {
        ObjectLoader object = reader.open(id);
        long size = object.getSize();
        int next = (object.getType() << 4) | (int) (size & 15);
        for (size >>>= 4; size != 0; size >>>= 7) {
          out.write(next | 0x80);
          next = (int) (size & 0x7f);
        }
        out.write(next);
        deflater.reset();
        DeflaterOutputStream body = new DeflaterOutputStream(out, deflater, 8192);
        object.copyTo(body);
        body.finish();
      }
    } finally {
      deflater.end();
    }
    to.write(sum.digest());
  }

  /** Stores a pack's objects, each under the id that its bytes really have. */
  static void read(InputStream from, Repository into) throws IOException {
    PushbackInputStream in = new PushbackInputStream(new BufferedInputStream(from, BUFFER), BUFFER);
    DataInputStream data = new DataInputStream(in);
    try (ObjectInserter inserter = Repositories.packInserter(into)) {
      if (data.readInt() != MAGIC || data.readInt() != VERSION) {
        throw new CorruptObjectException("it is not a git pack");
      }
      long count = Integer.toUnsignedLong(data.readInt());
      if (count > MAX_OBJECTS) {
        throw ChangePack.tooLarge("holds more than " + MAX_OBJECTS + " objects");
      }
      long room = ChangePack.MAX_BYTES + 4L * Trees.MAX_BYTES;
      for (long i = 0; i < count; i++) {
        room -= readObject(in, room, inserter);
      }
      // The blob's own digest covers the bytes, and is checked once they have all been read.
      data.readFully(new byte[Constants.OBJECT_ID_LENGTH]);
      if (in.read() >= 0) {
        throw new CorruptObjectException("bytes follow the pack's end");
      }
      inserter.flush();
    } catch (EOFException | ZipException e) {
      throw new CorruptObjectException("the pack is cut short or damaged", e);
    }
  }

  private static long readObject(PushbackInputStream in, long room, ObjectInserter inserter)
      throws IOException {
    DataInputStream data = new DataInputStream(in);
    int next = data.readUnsignedByte();
    int type = (next >> 4) & 7;
    long size = next & 15;
    for (int shift = 4; next >= 0x80 && shift < 50; shift += 7) {
      next = data.readUnsignedByte();
      size |= (long) (next & 0x7f) << shift;
    }
    if (type != OBJ_BLOB && type != OBJ_TREE && type != OBJ_COMMIT) {
      throw new CorruptObjectException("it may hold only whole commits, trees and blobs");
    }
    if (size > Math.min(room, type == OBJ_BLOB ? ChangePack.MAX_FILE_BYTES : Trees.MAX_BYTES)) {
      throw ChangePack.tooLarge("holds an object of " + size + " bytes, which is past its limits");
    }
    try (Body body = new Body(in)) {
      if (type == OBJ_BLOB) {
        inserter.insert(type, size, body);
      } else {
        byte[] bytes = new byte[(int) size];
        new DataInputStream(body).readFully(bytes);
        if (type == OBJ_COMMIT) {
          new ObjectChecker().setAllowInvalidPersonIdent(true).checkCommit(bytes);
        }
        inserter.insert(type, bytes);
      }
      body.finish();
    }
    return size;
  }

  /** One object's bytes. It hands back what it read past their end. */
  private static final class Body extends InflaterInputStream {
    private final PushbackInputStream pack;

    Body(PushbackInputStream pack) {
      super(pack, new Inflater(), 4096);
      this.pack = pack;
    }

    void finish() throws IOException {
      if (read() >= 0 || !inf.finished()) {
        throw new CorruptObjectException("an object is not as long as it says");
      }
      pack.unread(buf, len - inf.getRemaining(), inf.getRemaining());
    }

    @Override
    public void close() {
      inf.end();
    }
  }
}
