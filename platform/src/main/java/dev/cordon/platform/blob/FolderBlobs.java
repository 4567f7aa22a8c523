package dev.cordon.platform.blob;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/** Blobs in a folder, as {@code v1/sha256/ab/abcd…}. */
public final class FolderBlobs implements Blobs {
  private final Path stored;
  private final Path incoming;
  private final Room room;
  private final ReadWriteLock removal = new ReentrantReadWriteLock();

  public FolderBlobs(Path root) throws IOException {
    this(root, () -> {});
  }

  public FolderBlobs(Path root, Room room) throws IOException {
    this.room = room;
    stored = Disk.privateFolder(root.resolve("v1/sha256"));
    incoming = Disk.privateFolder(root.resolve("v1/incoming"));
    // A crash leaves drafts. A newer one may be another process's.
    long abandoned = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
    try (Stream<Path> drafts = Files.list(incoming)) {
      for (Path draft : drafts.filter(it -> it.toFile().lastModified() < abandoned).toList()) {
        Files.deleteIfExists(draft);
      }
    }
  }

  @Override
  public BlobRef put(Source source) throws IOException {
    Path draft = Files.createTempFile(incoming, "blob", null);
    try {
      MessageDigest hash = Digest.newHash();
      try (OutputStream out =
          new BufferedOutputStream(
              new DigestOutputStream(room.guard(Files.newOutputStream(draft)), hash), 1 << 16)) {
        source.writeTo(out);
      }
      Digest digest = Digest.finish(hash);
      long size = Files.size(draft);
      Path target = pathOf(digest);
      Disk.privateFolder(stored.resolve(digest.hex().substring(0, 2)));
      removal.readLock().lock();
      try {
        Disk.publish(draft, target);
      } finally {
        removal.readLock().unlock();
      }
      return new BlobRef(digest.toString(), size);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public InputStream open(BlobRef blob) throws IOException {
    try {
      return new CheckedStream(Files.newInputStream(pathOf(Digest.parse(blob.getDigest()))), blob);
    } catch (NoSuchFileException e) {
      throw new MissingBlob(blob.getDigest());
    }
  }

  @Override
  public boolean has(Digest digest) {
    return Files.exists(pathOf(digest));
  }

  @Override
  public boolean removeIfOlder(Digest digest, Instant than) throws IOException {
    Path file = pathOf(digest);
    removal.writeLock().lock();
    try {
      if (Files.exists(file) && !Files.getLastModifiedTime(file).toInstant().isBefore(than)) {
        return false;
      }
      Files.deleteIfExists(file);
      return true;
    } finally {
      removal.writeLock().unlock();
    }
  }

  private Path pathOf(Digest digest) {
    return stored.resolve(digest.hex().substring(0, 2)).resolve(digest.hex());
  }
}
