package dev.cordon.platform.snapshot;

import dev.cordon.platform.value.Digest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores what is new in one snapshot. Nothing that it returns can be read before {@link #commit}.
 */
public final class SnapshotWriter implements AutoCloseable {
  /** From this size a file has a pack of its own, which every run that holds the file shares. */
  private static final long SHARED_FROM = 1 << 20;

  /** What snapshots leave free, since the log may be on the same disk. */
  private static final long RESERVE = 256 << 20;

  /** Opens a file from its start, as often as asked. */
  @FunctionalInterface
  public interface Source {
    InputStream open() throws IOException;
  }

  private final Path folder;
  private final Path shared;
  private final SnapshotKey key;
  private final byte[] buffer = new byte[PackCipher.FRAME_BYTES];
  private @Nullable PackFile pack;
  private long room;

  SnapshotWriter(Path folder, Path shared, SnapshotKey key) {
    this.folder = folder;
    this.shared = shared;
    this.key = key;
  }

  /** Stores at most {@code size} bytes, unless they are what {@code before} holds already. */
  public Stored file(Source source, long size, Optional<Stored> before) throws IOException {
    claim(size);
    boolean large = size >= SHARED_FROM;
    if (large || before.filter(old -> old.size() == size).isPresent()) {
      Digest digest = digestOf(source, size);
      if (before.filter(old -> old.digest().equals(digest)).isPresent()) {
        return before.get();
      }
      if (large && borrow(key.nameOf(digest), size)) {
        return new Stored(key.nameOf(digest), PackCipher.HEADER_BYTES, size, digest);
      }
    }
    try (InputStream in = source.open()) {
      return large ? share(in, size) : pack().add(in, size);
    }
  }

  /** Stores a folder's items, which are in the order of their names. */
  public Stored folder(Collection<Item> items) throws IOException {
    byte[] bytes = Listing.format(items);
    return pack().add(new ByteArrayInputStream(bytes), bytes.length);
  }

  public void commit() throws IOException {
    if (pack != null) {
      pack.publish(folder.resolve(pack.name()));
    }
  }

  @Override
  public void close() throws IOException {
    if (pack != null) {
      pack.close();
    }
  }

  /** A sparse file can be far larger than the disk, so space is looked at before it is used. */
  private void claim(long size) throws IOException {
    if (room < size) {
      room = folder.toFile().getUsableSpace() - RESERVE;
    }
    if (room < size) {
      throw new IOException("the disk that holds snapshots has too little room");
    }
    room -= size;
  }

  private PackFile pack() throws IOException {
    if (pack == null) {
      pack = new PackFile(folder, key);
    }
    return pack;
  }

  /** A file that shrank while it was read has a digest of fewer bytes, so the size is checked. */
  private boolean borrow(String name, long size) throws IOException {
    Path own = folder.resolve(name);
    try {
      if (!Files.exists(own)) {
        Files.createLink(own, shared.resolve(name));
      }
    } catch (NoSuchFileException notShared) {
      return false;
    }
    long frames = (size + PackCipher.FRAME_BYTES - 1) / PackCipher.FRAME_BYTES;
    return Files.size(own) == PackCipher.HEADER_BYTES + size + frames * PackCipher.TAG_BYTES;
  }

  private Stored share(InputStream in, long size) throws IOException {
    try (PackFile own = new PackFile(folder, key)) {
      Stored stored = own.add(in, size);
      String name = key.nameOf(stored.digest());
      own.publish(folder.resolve(name));
      SnapshotStore.link(shared.resolve(name), folder.resolve(name));
      return new Stored(name, stored.offset(), stored.size(), stored.digest());
    }
  }

  private Digest digestOf(Source source, long size) throws IOException {
    MessageDigest hash = Digest.newHash();
    try (InputStream in = source.open()) {
      for (long left = size; left > 0; left -= buffer.length) {
        hash.update(buffer, 0, in.readNBytes(buffer, 0, (int) Math.min(buffer.length, left)));
      }
    }
    return Digest.finish(hash);
  }
}
