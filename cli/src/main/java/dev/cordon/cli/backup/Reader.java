package dev.cordon.cli.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.value.Digest;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/**
 * Reads a backup that it does not trust. It passes on only names that lie directly in a folder
 * which it has passed on and not yet left, each once, so none leads through a link or out of the
 * home.
 */
final class Reader {
  private static final int MAX_NOTE = 1024;
  private static final int MAX_HEADER = 16 * 1024;
  private static final int BLOCK = 4096;

  /** Where the entries go. Its own failures are passed on as they are. */
  interface Sink {
    /** Makes the name, and gives the stream for its bytes. */
    OutputStream enter(Entry entry) throws IOException;

    /** Nothing more is in this file or folder. */
    default void leave(Entry entry) throws IOException {}
  }

  /** A folder, and the last name seen in it. */
  private record Open(Entry folder, String last) {}

  private final Path file;
  private final Rationed input;
  private final TarArchiveInputStream tar;
  private final MessageDigest hash = Digest.newHash();
  private final Deque<Open> open = new ArrayDeque<>();
  private final byte[] buffer = new byte[1 << 16];

  private Reader(Path file, InputStream unzipped) {
    this.file = file;
    input = new Rationed(new BufferedInputStream(unzipped, 1 << 16));
    tar = new TarArchiveInputStream(input, ISO_8859_1.name());
  }

  /**
   * Reads all of a backup.
   *
   * @param room how many bytes of disk its names may take
   */
  static Summary read(Path file, long room, Sink sink) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Problem.badInput("bad_file", file + " is not a file");
    }
    InputStream raw;
    try {
      raw = Files.newInputStream(file);
    } catch (IOException e) {
      throw Problem.file("cannot read " + file, e);
    }
    try (raw;
        InputStream unzipped = unzip(file, raw)) {
      return new Reader(file, unzipped).all(room, sink);
    }
  }

  private static InputStream unzip(Path file, InputStream raw) {
    try {
      return new GZIPInputStream(raw, 1 << 16);
    } catch (IOException e) {
      throw notABackup(file);
    }
  }

  private Summary all(long room, Sink sink) throws IOException {
    Instant createdAt = begin();
    long names = 0;
    long bytes = 0;
    Entry entry = next();
    for (; !entry.name().equals(Entry.LAST); entry = next()) {
      place(entry, names++ == 0, sink);
      if (entry.size() > room - bytes - names * BLOCK) {
        throw Problem.failed(
            "no_room", "%s holds more than the %d bytes that are free".formatted(file, room));
      }
      bytes += entry.size();
      entry.addTo(hash);
      try (OutputStream out = sink.enter(entry)) {
        copy(entry, out);
      }
      if (entry.kind() == Entry.Kind.FILE) {
        sink.leave(entry);
      }
    }
    Digest digest = Digest.finish(hash);
    if (!new String(note(entry), ISO_8859_1).equals(digest.hex() + "\n")) {
      throw damaged("its contents do not have the digest that it ends with");
    }
    input.allow(MAX_HEADER);
    if (reading(() -> tar.getNextEntry() != null)) {
      throw damaged("something follows its digest");
    }
    reading(() -> input.transferTo(OutputStream.nullOutputStream())); // Up to gzip's own check.
    while (!open.isEmpty()) {
      sink.leave(open.pop().folder());
    }
    return new Summary(createdAt, names, bytes, digest);
  }

  private Instant begin() {
    Json head;
    try {
      Entry first = next();
      if (!first.name().equals(Entry.FIRST)) {
        throw notABackup(file);
      }
      byte[] note = note(first);
      first.addTo(hash);
      hash.update(note);
      head = Json.parse(note);
    } catch (RuntimeException e) {
      throw notABackup(file);
    }
    long format = reading(() -> head.number("format"));
    if (format != Entry.FORMAT) {
      throw Problem.badInput(
          "bad_backup",
          "%s has format %d, and this Cordon reads format %d; use the Cordon that wrote it"
              .formatted(file, format, Entry.FORMAT));
    }
    return reading(() -> Instant.parse(head.text("created_at")));
  }

  private Entry next() {
    input.allow(MAX_HEADER);
    TarArchiveEntry header = reading(() -> tar.getNextEntry());
    if (header == null) {
      throw damaged("it ends before its digest");
    }
    String name = header.getName().replaceFirst("/\\z", "");
    Entry.Kind kind =
        switch (header.getLinkFlag()) {
          case TarConstants.LF_DIR -> Entry.Kind.FOLDER;
          case TarConstants.LF_NORMAL -> Entry.Kind.FILE;
          case TarConstants.LF_SYMLINK -> Entry.Kind.LINK;
          default -> throw refused(name, "is no file, folder or symbolic link");
        };
    if (header.isSparse() || (header.getMode() & ~0777) != 0) {
      throw refused(name, "is sparse, or has a special mode");
    }
    long modified = header.getLastModifiedTime().toInstant().getEpochSecond();
    return new Entry(
        kind, name, header.getMode(), modified, header.getSize(), header.getLinkName());
  }

  private void place(Entry entry, boolean first, Sink sink) throws IOException {
    String name = entry.name();
    if (first) {
      if (!name.equals(Entry.HOME) || entry.kind() != Entry.Kind.FOLDER) {
        throw refused(name, "is not in the home");
      }
    } else {
      int slash = name.lastIndexOf('/');
      String own = name.substring(slash + 1);
      String parent = name.substring(0, Math.max(0, slash));
      while (!open.isEmpty() && !open.element().folder().name().equals(parent)) {
        sink.leave(open.pop().folder());
      }
      if (open.isEmpty() || List.of("", ".", "..").contains(own)) {
        throw refused(name, "is not in a folder of the home");
      }
      if (own.compareTo(open.element().last()) <= 0) {
        throw refused(name, "is there twice, or out of order");
      }
      open.push(new Open(open.pop().folder(), own));
    }
    if (name.length() > Entry.MAX_NAME
        || Entry.isTransient(name)
        || (name + entry.target()).chars().anyMatch(c -> c == 0 || c > 0xff)) {
      throw refused(name, "has a name that no backup holds");
    }
    if (entry.kind() == Entry.Kind.LINK && (!Entry.isForeign(name) || entry.target().isEmpty())) {
      throw refused(name, "is a link where the server would follow it");
    }
    if (entry.kind() == Entry.Kind.FOLDER) {
      open.push(new Open(entry, ""));
    }
  }

  private void copy(Entry entry, OutputStream out) throws IOException {
    input.allow(entry.size());
    for (int count; (count = reading(() -> tar.read(buffer))) > 0; ) {
      hash.update(buffer, 0, count);
      out.write(buffer, 0, count);
    }
  }

  private byte[] note(Entry entry) {
    if (entry.size() > MAX_NOTE) {
      throw refused(entry.name(), "is too long");
    }
    input.allow(MAX_NOTE);
    return reading(tar::readAllBytes);
  }

  /** Whatever a parser throws here is the file's fault. */
  private <T> T reading(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      throw damaged("it is cut short, or its bytes have changed");
    }
  }

  private Problem refused(String name, String why) {
    return damaged(Entry.shown(name) + " " + why);
  }

  private Problem damaged(String why) {
    return Problem.badInput("bad_backup", file + " is damaged: " + why);
  }

  private static Problem notABackup(Path file) {
    return Problem.badInput("bad_backup", file + " is not a backup that `cordon backup` made");
  }

  /** The tar reader holds a header whole in memory, however long the header says that it is. */
  private static final class Rationed extends InputStream {
    private final InputStream in;
    private long left;

    Rationed(InputStream in) {
      this.in = in;
    }

    void allow(long bytes) {
      left = bytes;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      left -= Math.max(0, count);
      if (left < 0) {
        throw new IOException("a header is too long");
      }
      return count;
    }
  }
}
