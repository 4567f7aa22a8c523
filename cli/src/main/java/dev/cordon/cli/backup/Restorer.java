package dev.cordon.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cordon.cli.client.Problem;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.RawPaths;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Makes a home from a backup. Nothing is written until all of the backup has been checked, and the
 * home's {@code format} comes last, so no server starts on one that a crash left half made.
 */
public final class Restorer implements Reader.Sink {
  private static final String FORMAT = "format";
  private static final String HELD_BACK = ".format";

  private final Path home;

  private Restorer(Path home) {
    this.home = home;
  }

  /** Checks a backup, and writes nothing. */
  public static Summary check(Path file) throws IOException {
    return check(file, Long.MAX_VALUE);
  }

  /** Restores into a folder that is empty or missing. After a failure it is as it was. */
  public static Summary restore(Path file, Path home) throws IOException {
    requireEmpty(home);
    Path existing = home.toAbsolutePath();
    Path made = null;
    for (; !Files.exists(existing); existing = Objects.requireNonNull(existing.getParent())) {
      made = existing;
    }
    long room = Files.getFileStore(existing).getUsableSpace();
    Summary checked = check(file, room);
    Files.setAttribute(Disk.privateFolder(home), "unix:mode", 0700);
    try (FileChannel lock = FileChannel.open(home.resolve("lock"), CREATE_NEW, READ, WRITE)) {
      HomeLock.take(lock, home);
      try {
        Disk.write(home.resolve(FORMAT), "of an unfinished restore\n".getBytes(UTF_8));
        if (!Reader.read(file, room, new Restorer(home)).equals(checked)) {
          throw Problem.badInput("bad_backup", file + " changed while it was read");
        }
        Disk.publish(home.resolve(HELD_BACK), home.resolve(FORMAT));
        return checked;
      } catch (IOException | RuntimeException e) {
        for (Path path : made == null ? children(home) : List.of(made)) {
          remove(path);
        }
        throw e;
      }
    }
  }

  @Override
  public OutputStream enter(Entry entry) throws IOException {
    Path path = pathOf(entry);
    if (entry.kind() == Entry.Kind.FILE) {
      return Files.newOutputStream(path, CREATE_NEW);
    }
    if (entry.kind() == Entry.Kind.LINK) {
      Files.createSymbolicLink(path, RawPaths.toPath(entry.target()));
    } else if (!path.equals(home)) {
      Files.createDirectory(path);
    }
    return OutputStream.nullOutputStream();
  }

  @Override
  public void leave(Entry entry) throws IOException {
    Path path = pathOf(entry);
    try (FileChannel written = FileChannel.open(path, READ)) {
      if (!path.equals(home)) {
        Files.setLastModifiedTime(path, FileTime.from(entry.modified(), TimeUnit.SECONDS));
        Files.setAttribute(path, "unix:mode", entry.mode());
      }
      written.force(true);
    }
  }

  private Path pathOf(Entry entry) {
    if (entry.name().equals(Entry.HOME)) {
      return home;
    }
    String name = entry.name().substring(Entry.HOME.length() + 1);
    return home.resolve(RawPaths.toPath(name.equals(FORMAT) ? HELD_BACK : name));
  }

  private static Summary check(Path file, long room) throws IOException {
    boolean[] isHome = {false};
    Summary summary =
        Reader.read(
            file,
            room,
            entry -> {
              isHome[0] |=
                  entry.kind() == Entry.Kind.FILE && entry.name().equals(Entry.HOME + "/" + FORMAT);
              return OutputStream.nullOutputStream();
            });
    if (!isHome[0]) {
      throw Problem.badInput("bad_backup", file + " holds no server's home");
    }
    return summary;
  }

  private static void requireEmpty(Path home) throws IOException {
    if (Files.isRegularFile(home.resolve("lock"))) {
      try (FileChannel lock = FileChannel.open(home.resolve("lock"))) {
        HomeLock.take(lock, home);
      }
    }
    if (Files.exists(home, NOFOLLOW_LINKS)
        && !(Files.isDirectory(home) && children(home).isEmpty())) {
      throw Problem.badInput(
          "home_not_empty",
          home + " is not an empty folder; move it away, or set CORDON_HOME to another");
    }
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    }
  }

  private static void remove(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      Files.setAttribute(path, "unix:mode", 0700);
      for (Path child : children(path)) {
        remove(child);
      }
    }
    Files.delete(path);
  }
}
