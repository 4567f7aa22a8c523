package dev.cordon.platform.blob;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;

/** Blobs in a folder, as {@code v1/sha256/ab/abcd…}. */
public final class FolderBlobs implements Blobs {
  private final Path stored;
  private final Path incoming;

  public FolderBlobs(Path root) throws IOException {
    stored = Disk.privateFolder(root.resolve("v1/sha256"));
    incoming = Disk.privateFolder(root.resolve("v1/incoming"));
  }

  @Override
  public BlobRef put(Source source) throws IOException {
    Path draft = Files.createTempFile(incoming, "blob", null);
    try {
      MessageDigest hash = Digest.newHash();
      try (OutputStream out =
          new BufferedOutputStream(
              new DigestOutputStream(Files.newOutputStream(draft), hash), 1 << 16)) {
        source.writeTo(out);
      }
      Digest digest = Digest.finish(hash);
      long size = Files.size(draft);
      Path target = pathOf(digest);
      Disk.privateFolder(stored.resolve(digest.hex().substring(0, 2)));
      Disk.publish(draft, target);
      return new BlobRef(digest.toString(), size);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public InputStream open(BlobRef blob) throws IOException {
    return new CheckedStream(Files.newInputStream(pathOf(Digest.parse(blob.getDigest()))), blob);
  }

  private Path pathOf(Digest digest) {
    return stored.resolve(digest.hex().substring(0, 2)).resolve(digest.hex());
  }
}
