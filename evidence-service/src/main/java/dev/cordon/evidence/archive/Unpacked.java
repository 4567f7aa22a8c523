package dev.cordon.evidence.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cordon.platform.value.Excerpt;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * A bundle's files in a temporary folder, which closing removes. They are stored under numbers, so
 * no name in the archive ever becomes a path.
 */
public final class Unpacked implements BundleFiles, AutoCloseable {
  private static final int MAX_ENTRIES = 200_000;
  private static final long MAX_BYTES = 64L << 30;

  private final Path folder;
  private final Map<String, Path> files = new LinkedHashMap<>();

  private Unpacked(Path folder) {
    this.folder = folder;
  }

  /**
   * Unpacks a {@code .tar.gz} into a new folder under {@code scratch}, and closes the stream.
   *
   * @throws BadBundle if it is no archive of plain files, or holds a name twice
   */
  public static Unpacked of(InputStream archive, Path scratch) throws IOException {
    Unpacked unpacked = new Unpacked(Files.createTempDirectory(scratch, "bundle"));
    try (archive;
        InputStream plain = new GZIPInputStream(archive, 1 << 16)) {
      unpacked.fill(new TarArchiveInputStream(plain, UTF_8.name()));
      plain.transferTo(OutputStream.nullOutputStream()); // The checksum is at the very end.
      return unpacked;
    } catch (IOException | RuntimeException e) {
      unpacked.close();
      if (e instanceof BadBundle || e instanceof FileSystemException) {
        throw e;
      }
      throw new BadBundle(
          "it cannot be unpacked as a .tar.gz: "
              + requireNonNullElse(e.getMessage(), "it ends too soon"),
          e);
    }
  }

  @Override
  public Set<String> names() {
    return Collections.unmodifiableSet(files.keySet());
  }

  @Override
  public InputStream open(String name) throws IOException {
    Path file = files.get(name);
    if (file == null) {
      throw new BadBundle("the bundle has no " + name);
    }
    return new BufferedInputStream(Files.newInputStream(file), 1 << 16);
  }

  @Override
  public void close() throws IOException {
    for (Path file : files.values()) {
      Files.deleteIfExists(file);
    }
    Files.deleteIfExists(folder);
  }

  private void fill(TarArchiveInputStream tar) throws IOException {
    long bytes = 0;
    int entries = 0;
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      bytes += Math.min(entry.getSize(), MAX_BYTES + 1);
      if (++entries > MAX_ENTRIES || bytes > MAX_BYTES) {
        throw new BadBundle("it is past the limit of " + MAX_ENTRIES + " files and 64 GiB");
      }
      // An archive that was packed again has its folders listed, and often a leading "./".
      String name = entry.getName().replaceFirst("^\\./", "");
      if (entry.isDirectory()) {
        continue;
      }
      boolean plain =
          entry.getLinkFlag() == TarArchiveEntry.LF_NORMAL
              || entry.getLinkFlag() == TarArchiveEntry.LF_OLDNORM;
      if (!plain || entry.isSparse()) {
        throw new BadBundle(Excerpt.of(name, 200) + " is not a plain file");
      }
      Path file = folder.resolve(Integer.toString(entries));
      if (files.putIfAbsent(name, file) != null) {
        throw new BadBundle("it holds " + Excerpt.of(name, 200) + " twice");
      }
      Files.copy(tar, file);
    }
  }
}
