package dev.cordon.workspace.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.git.RawPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder that is read while a sandbox may be changing it. Contents are reached only through the
 * folder's descriptor, so swapping a name for a link cannot bring in anything of the node's.
 */
final class OpenFolder implements AutoCloseable {
  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

  private final Path path;
  private final SecureDirectoryStream<Path> stream;
  private @Nullable Path descriptor;

  private OpenFolder(Path path, SecureDirectoryStream<Path> stream) {
    this.path = path;
    this.stream = stream;
  }

  @SuppressWarnings("StreamResourceLeak") // The folder owns the stream, and closes it.
  static OpenFolder of(Path path) throws IOException {
    DirectoryStream<Path> stream = Files.newDirectoryStream(path);
    if (stream instanceof SecureDirectoryStream<Path> secure) {
      return new OpenFolder(path, secure);
    }
    stream.close();
    throw new IOException("this system cannot open files relative to a folder");
  }

  /** The names, sorted. It stops one past the limit. */
  List<String> names(int limit) throws IOException {
    List<String> names = new ArrayList<>();
    try {
      for (Iterator<Path> all = stream.iterator(); all.hasNext() && names.size() <= limit; ) {
        names.add(RawPaths.toRaw(all.next().getFileName()));
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(names);
    return names;
  }

  /** Good for looking at a name. It may lead elsewhere by the time that it is used. */
  Path pathOf(String name) {
    return path.resolve(RawPaths.toPath(name));
  }

  OpenFolder enter(String name) throws IOException {
    return new OpenFolder(
        pathOf(name), stream.newDirectoryStream(RawPaths.toPath(name), NOFOLLOW_LINKS));
  }

  InputStream read(String name) throws IOException {
    return Channels.newInputStream(
        stream.newByteChannel(
            RawPaths.toPath(name), Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS)));
  }

  byte[] target(String name) throws IOException {
    Path link = descriptor().resolve(RawPaths.toPath(name));
    return RawPaths.toRaw(Files.readSymbolicLink(link)).getBytes(ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  /** Java cannot read a link relative to a descriptor, but Linux gives each descriptor a path. */
  private Path descriptor() throws IOException {
    if (descriptor == null) {
      Object own =
          stream.getFileAttributeView(BasicFileAttributeView.class).readAttributes().fileKey();
      try (Stream<Path> all = Files.list(DESCRIPTORS)) {
        descriptor =
            all.filter(each -> keyOf(each).equals(Optional.of(own)))
                .findFirst()
                .orElseThrow(() -> new NoSuchFileException(path.toString()));
      }
    }
    return descriptor;
  }

  private static Optional<Object> keyOf(Path descriptor) {
    try {
      return Optional.ofNullable(
          Files.readAttributes(descriptor, BasicFileAttributes.class).fileKey());
    } catch (IOException closedMeanwhile) {
      return Optional.empty();
    }
  }
}
