package dev.cordon.platform.git.lfs;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.UUID;
import java.util.function.Predicate;

/** LFS objects in a folder, laid out as git-lfs does under {@code .git/lfs}. */
public record LfsFolder(Path root) {
  /** The objects of the repository whose git folder this is. */
  public static LfsFolder of(Path gitFolder) {
    return new LfsFolder(gitFolder.resolve("lfs"));
  }

  public Path pathOf(LfsPointer object) {
    String hex = object.digest().hex();
    return root.resolve("objects/" + hex.substring(0, 2) + "/" + hex.substring(2, 4) + "/" + hex);
  }

  public boolean has(LfsPointer object) {
    return Files.isRegularFile(pathOf(object));
  }

  /**
   * Stores a stream as the object that it is said to be. False, with nothing kept, if it is not.
   */
  public boolean put(LfsPointer object, InputStream in, Cancellation cancellation)
      throws IOException {
    return store(in, object.size(), object::equals, cancellation).equals(object);
  }

  /** Stores a stream as whichever object it is. */
  public LfsPointer add(InputStream in, Cancellation cancellation) throws IOException {
    return store(in, Long.MAX_VALUE, any -> true, cancellation);
  }

  private LfsPointer store(
      InputStream in, long limit, Predicate<LfsPointer> wanted, Cancellation cancellation)
      throws IOException {
    Path draft = Files.createDirectories(root.resolve("tmp")).resolve(UUID.randomUUID().toString());
    try {
      MessageDigest hash = Digest.newHash();
      long size = 0;
      try (OutputStream out = new DigestOutputStream(Files.newOutputStream(draft), hash)) {
        byte[] buffer = new byte[1 << 16];
        for (int read = in.read(buffer); read >= 0 && size <= limit; read = in.read(buffer)) {
          cancellation.check();
          out.write(buffer, 0, read);
          size += read;
        }
      }
      LfsPointer found = new LfsPointer(Digest.finish(hash), size);
      if (wanted.test(found)) {
        Files.createDirectories(pathOf(found).getParent());
        Disk.publish(draft, pathOf(found));
      }
      return found;
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
