package dev.cordon.workspace.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.git.RawPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An open folder whose contents are not trusted. Everything in it is opened relative to its
 * descriptor and never through a link, so no read can leave it. Names hold one byte in each
 * character.
 */
public final class Folder implements AutoCloseable {
  private static final int READ = 0400;
  private static final int LIST = 0500;

  private final Path path;
  private final SecureDirectoryStream<Path> stream;
  private final boolean ours;
  private final @Nullable Stat toRestore;
  private @Nullable List<String> names;

  private Folder(Path path, DirectoryStream<Path> stream, boolean ours, @Nullable Stat toRestore)
      throws IOException {
    if (!(stream instanceof SecureDirectoryStream<Path> secure)) {
      stream.close();
      throw new IOException("this system cannot open files relative to a folder");
    }
    this.path = path;
    this.stream = secure;
    this.ours = ours;
    this.toRestore = toRestore;
  }

  /** Opens a folder of the node's. What an agent made unreadable is opened up while it is read. */
  public static Folder ours(Path path) throws IOException {
    return open(path, true);
  }

  /** Opens someone else's folder, in which nothing is changed. */
  public static Folder theirs(Path path) throws IOException {
    return open(path, false);
  }

  @SuppressWarnings("StreamResourceLeak") // The folder owns the stream, and closes it.
  private static Folder open(Path path, boolean ours) throws IOException {
    return new Folder(path, Files.newDirectoryStream(path), ours, null);
  }

  /** The names in the folder, sorted. */
  public List<String> names() throws IOException {
    if (names == null) {
      List<String> found = new ArrayList<>();
      try {
        stream.forEach(entry -> found.add(RawPaths.toRaw(entry.getFileName())));
      } catch (DirectoryIteratorException e) {
        throw new IOException("cannot list " + path, e);
      }
      Collections.sort(found);
      names = found;
    }
    return names;
  }

  public boolean has(String name) throws IOException {
    return Collections.binarySearch(names(), name) >= 0;
  }

  public Stat stat(String name) throws IOException {
    return Stat.of(pathOf(name));
  }

  /** Opens a name that {@code stat} says is a folder. */
  public Folder enter(String name, Stat stat) throws IOException {
    boolean granted = ours && stat.grant(pathOf(name), LIST);
    return new Folder(
        pathOf(name),
        stream.newDirectoryStream(RawPaths.toPath(name), NOFOLLOW_LINKS),
        ours,
        granted ? stat : null);
  }

  /** Opens a name that {@code stat} says is a file. */
  public InputStream read(String name, Stat stat) throws IOException {
    boolean granted = ours && stat.grant(pathOf(name), READ);
    try {
      return Channels.newInputStream(
          stream.newByteChannel(
              RawPaths.toPath(name), Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS)));
    } finally {
      if (granted) {
        stat.restore(pathOf(name));
      }
    }
  }

  /** The start of a file; nothing if the name is missing or is not a file. */
  public byte[] head(String name, int limit) throws IOException {
    Stat stat = has(name) ? stat(name) : null;
    if (stat == null || !stat.isFile()) {
      return new byte[0];
    }
    try (InputStream in = read(name, stat)) {
      return in.readNBytes(limit);
    }
  }

  /** Where a link points. */
  public byte[] target(String name) throws IOException {
    return RawPaths.toRaw(Files.readSymbolicLink(pathOf(name))).getBytes(ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    stream.close();
    if (toRestore != null) {
      toRestore.restore(path);
    }
  }

  private Path pathOf(String name) {
    return path.resolve(RawPaths.toPath(name));
  }
}
