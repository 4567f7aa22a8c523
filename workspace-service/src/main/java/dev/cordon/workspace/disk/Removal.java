package dev.cordon.workspace.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Removes a folder whatever was left in it. No link is followed, locked folders are opened up, and
 * folders nested deeper than a path can name are moved up until they can be reached.
 */
public final class Removal {
  private static final int OWNER_ALL = 0700;

  /** With names of 255 bytes, this many levels leave half of a path's 4,096 for the root. */
  private static final int DEEPEST = 7;

  private final Path root;
  private final Deque<Path> movedUp = new ArrayDeque<>();

  private Removal(Path root) {
    this.root = root;
  }

  /** Removes a folder, file or link, if it is there. Nothing may be writing under it. */
  public static void remove(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      Stat.of(path).grant(path, OWNER_ALL);
      Removal removal = new Removal(path);
      // Listed first, so that the folders moved up to it are met only once.
      try (Stream<Path> entries = Files.list(path)) {
        entries.forEach(removal.movedUp::add);
      }
      while (!removal.movedUp.isEmpty()) {
        removal.remove(removal.movedUp.pop(), 1);
      }
    }
    Files.deleteIfExists(path);
  }

  private void remove(Path path, int depth) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      Stat.of(path).grant(path, OWNER_ALL);
      if (depth >= DEEPEST) {
        Path higher = root.resolve(UUID.randomUUID().toString());
        movedUp.push(Files.move(path, higher, StandardCopyOption.ATOMIC_MOVE));
        return;
      }
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          remove(entry, depth + 1);
        }
      }
    }
    Files.deleteIfExists(path);
  }
}
