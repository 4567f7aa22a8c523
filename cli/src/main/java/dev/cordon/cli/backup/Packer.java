package dev.cordon.cli.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.value.Digest;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** Writes a backup. */
public final class Packer {
  private final TarArchiveOutputStream tar;
  private final Consumer<String> warnings;
  private final MessageDigest hash = Digest.newHash();
  private long names;
  private long bytes;

  Packer(OutputStream out, Consumer<String> warnings) throws IOException {
    GzipParameters quick = new GzipParameters();
    quick.setCompressionLevel(Deflater.BEST_SPEED);
    quick.setBufferSize(1 << 16);
    tar =
        new TarArchiveOutputStream(
            new BufferedOutputStream(new GzipCompressorOutputStream(out, quick), 1 << 16),
            ISO_8859_1.name());
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
    this.warnings = warnings;
  }

  /**
   * Saves a home, whole or not at all, in a file that only its owner can read. No server can start
   * there meanwhile, so all of it is of one moment.
   */
  public static Summary save(Path home, Path file, Instant now, Consumer<String> warnings)
      throws IOException {
    if (!Files.isRegularFile(home.resolve("format"))) {
      throw Problem.badInput("no_home", "no server has kept its state in " + home);
    }
    Path folder = file.toAbsolutePath().resolveSibling(".").toRealPath();
    if (folder.startsWith(home.toRealPath())) {
      throw Problem.badInput("bad_file", file + " is in the home; name a file outside it");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Problem.badInput("bad_file", file + " is not a file; name one to write");
    }
    try (FileChannel lock =
        FileChannel.open(
            home.resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      HomeLock.take(lock, home);
      Path draft = Files.createTempFile(folder, ".cordon", null);
      try (OutputStream out = Files.newOutputStream(draft)) {
        Packer packer = new Packer(out, warnings);
        packer.begin(Entry.FORMAT, now);
        packer.walk(home, Entry.HOME);
        Summary summary = packer.end(now);
        Disk.publish(draft, file);
        return summary;
      } finally {
        Files.deleteIfExists(draft);
      }
    }
  }

  void begin(int format, Instant now) throws IOException {
    note(
        Entry.FIRST,
        Json.object().with("format", format).with("created_at", now.toString()).toString());
  }

  void add(Entry entry, InputStream content) throws IOException {
    byte type =
        switch (entry.kind()) {
          case FOLDER -> TarConstants.LF_DIR;
          case FILE -> TarConstants.LF_NORMAL;
          case LINK -> TarConstants.LF_SYMLINK;
        };
    String slash = entry.kind() == Entry.Kind.FOLDER ? "/" : "";
    TarArchiveEntry header = new TarArchiveEntry(entry.name() + slash, type, true);
    header.setMode(entry.mode());
    header.setModTime(entry.modified() * 1000);
    header.setSize(entry.size());
    header.setLinkName(entry.target());
    entry.addTo(hash);
    tar.putArchiveEntry(header);
    new DigestInputStream(content, hash).transferTo(tar);
    tar.closeArchiveEntry();
  }

  Summary end(Instant createdAt) throws IOException {
    Digest digest = Digest.finish(hash);
    note(Entry.LAST, digest.hex());
    tar.close();
    return new Summary(createdAt, names, bytes, digest);
  }

  private void note(String name, String line) throws IOException {
    byte[] text = (line + "\n").getBytes(UTF_8);
    add(new Entry(Entry.Kind.FILE, name, 0600, 0, text.length, ""), new ByteArrayInputStream(text));
  }

  private void walk(Path path, String name) throws IOException {
    if (Entry.isTransient(name)) {
      return;
    }
    boolean foreign = Entry.isForeign(name);
    if (foreign && name.length() > Entry.MAX_NAME) {
      warnings.accept("Left out, as it is nested too deep: " + Entry.shown(name));
      return;
    }
    LinkOption[] links = foreign ? new LinkOption[] {NOFOLLOW_LINKS} : new LinkOption[0];
    BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class, links);
    if (found.isOther()) {
      return; // A socket or a pipe means nothing without its process.
    }
    names++;
    int mode = (Integer) Files.getAttribute(path, "unix:mode", links) & 07777;
    long modified = Math.max(0, found.lastModifiedTime().toInstant().getEpochSecond());
    if (found.isSymbolicLink()) {
      String target = RawPaths.toRaw(Files.readSymbolicLink(path));
      add(new Entry(Entry.Kind.LINK, name, 0777, 0, 0, target), InputStream.nullInputStream());
      return;
    }
    // An agent may have taken away the owner's own right to read.
    int needed = found.isDirectory() ? 0500 : 0400;
    boolean locked = foreign && (mode & needed) != needed;
    if (locked) {
      Files.setAttribute(path, "unix:mode", mode | needed);
    }
    try {
      if (found.isDirectory()) {
        add(
            new Entry(Entry.Kind.FOLDER, name, mode & 0777, modified, 0, ""),
            InputStream.nullInputStream());
        for (String child : namesIn(path)) {
          walk(path.resolve(RawPaths.toPath(child)), name + "/" + child);
        }
      } else {
        try (InputStream content = Files.newInputStream(path, links)) {
          add(new Entry(Entry.Kind.FILE, name, mode & 0777, modified, found.size(), ""), content);
        }
        bytes += found.size();
      }
    } finally {
      if (locked) {
        Files.setAttribute(path, "unix:mode", mode);
      }
    }
  }

  private static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.map(child -> RawPaths.toRaw(child.getFileName())).sorted().toList();
    }
  }
}
