package dev.cordon.platform.snapshot;

import dev.cordon.platform.value.Digest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.security.MessageDigest;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import javax.crypto.Cipher;

/** Reads one owner's snapshots, a frame at a time, and checks all that it reads. For one thread. */
public final class SnapshotReader implements AutoCloseable {
  private static final int OPEN_PACKS = 16;

  private record Open(Pack file, PackCipher cipher) {}

  private final Pack.Finder packs;
  private final SnapshotKey key;
  private final Map<String, Open> open = new LinkedHashMap<>(OPEN_PACKS, 0.75f, true);
  private final byte[] sealed = new byte[PackCipher.FRAME_BYTES + PackCipher.TAG_BYTES];
  private final byte[] plain = new byte[sealed.length];

  SnapshotReader(Pack.Finder packs, SnapshotKey key) {
    this.packs = packs;
    this.key = key;
  }

  /** A folder's items, by name. */
  public SortedMap<String, Item> list(Stored listing) throws IOException {
    return Listing.parse(bytes(listing));
  }

  /** The folder at a path under another, if there is one. */
  public Optional<Stored> folder(Stored root, List<String> path) throws IOException {
    Stored at = root;
    for (String name : path) {
      Item item = list(at).get(name);
      if (item == null || !item.isFolder()) {
        return Optional.empty();
      }
      at = item.content();
    }
    return Optional.of(at);
  }

  /** Something small, whole. */
  public byte[] bytes(Stored stored) throws IOException {
    if (stored.size() > Listing.MAX_BYTES) {
      throw new DamagedSnapshot("a list or a link is too long", null);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    copy(stored, bytes);
    return bytes.toByteArray();
  }

  public void copy(Stored stored, OutputStream out) throws IOException {
    MessageDigest hash = Digest.newHash();
    long offset = stored.offset();
    for (long left = stored.size(); left > 0; left -= PackCipher.FRAME_BYTES) {
      Open pack = open(stored.pack());
      int length = (int) Math.min(left, PackCipher.FRAME_BYTES) + PackCipher.TAG_BYTES;
      fill(pack.file(), offset, ByteBuffer.wrap(sealed, 0, length));
      int read = pack.cipher().apply(Cipher.DECRYPT_MODE, offset, sealed, length, plain);
      hash.update(plain, 0, read);
      out.write(plain, 0, read);
      offset += length;
    }
    if (!Digest.finish(hash).equals(stored.digest())) {
      throw new DamagedSnapshot("it holds other bytes than were recorded", null);
    }
  }

  @Override
  public void close() throws IOException {
    for (Open pack : open.values()) {
      pack.file().close();
    }
  }

  private Open open(String name) throws IOException {
    Open pack = open.get(name);
    if (pack == null) {
      if (open.size() == OPEN_PACKS) {
        Iterator<Open> oldest = open.values().iterator();
        oldest.next().file().close();
        oldest.remove();
      }
      pack = load(name);
      open.put(name, pack);
    }
    return pack;
  }

  private Open load(String name) throws IOException {
    Pack file;
    try {
      file = packs.open(name);
    } catch (NoSuchFileException e) {
      throw new DamagedSnapshot("it has been removed", e);
    }
    try {
      byte[] header = new byte[PackCipher.HEADER_BYTES];
      fill(file, 0, ByteBuffer.wrap(header));
      return new Open(file, new PackCipher(key, header));
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private static void fill(Pack file, long offset, ByteBuffer buffer) throws IOException {
    while (buffer.hasRemaining()) {
      if (file.read(buffer, offset + buffer.position()) < 0) {
        throw new DamagedSnapshot("it is cut short", null);
      }
    }
  }
}
