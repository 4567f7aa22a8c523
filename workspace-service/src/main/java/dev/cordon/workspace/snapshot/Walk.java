package dev.cordon.workspace.snapshot;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.workspace.disk.Stat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Takes one snapshot, beside the one before it. A file whose inode has not changed is not read, and
 * a folder in which nothing changed is not stored again. Memory holds one folder for each level.
 */
public final class Walk {
  private static final long MAX_BYTES = 64L << 30;
  private static final int MAX_NAMES = 4_000_000;
  private static final int MAX_NAMES_IN_A_FOLDER = 200_000;
  private static final int MAX_DEPTH = 256;
  private static final int LONGEST_PATH = 3000;
  private static final int MAX_WARNINGS = 10;
  private static final long SECOND = 1_000_000_000;

  /** What was stored. The counts are of files and links. */
  public record Result(Stored root, long files, long bytes, List<String> warnings) {}

  /** Why a name could not be read, as opposed to why the store could not be written. */
  private static final class Unreadable extends IOException {
    Unreadable(FileSystemException cause) {
      super(cause);
    }
  }

  private final SnapshotReader reader;
  private final SnapshotWriter writer;
  private final Predicate<String> wanted;
  private final Optional<Watchdog> live;
  private final Cancellation cancellation;
  private final long began = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  private final List<String> warnings = new ArrayList<>();
  private long names;
  private long files;
  private long bytes;

  /**
   * Makes a walk, to be used once.
   *
   * @param wanted whether a path, relative to the root, belongs in the snapshot
   * @param live none when nothing can write to the folder. Only then is it safe to open up what the
   *     agent has made unreadable.
   */
  public Walk(
      SnapshotReader reader,
      SnapshotWriter writer,
      Predicate<String> wanted,
      Optional<Watchdog> live,
      Cancellation cancellation) {
    this.reader = reader;
    this.writer = writer;
    this.wanted = wanted;
    this.live = live;
    this.cancellation = cancellation;
  }

  public Result take(Path root, Optional<Stored> before) throws IOException {
    try (OpenFolder folder = OpenFolder.of(root)) {
      Stored stored = folder(folder, GitPath.ROOT, 0, before);
      writer.commit();
      return new Result(stored, files, bytes, List.copyOf(warnings));
    }
  }

  private Stored folder(OpenFolder folder, GitPath at, int depth, Optional<Stored> before)
      throws IOException {
    Map<String, Item> olds = before.isPresent() ? reader.list(before.get()) : Map.of();
    List<String> found = reading(() -> folder.names(MAX_NAMES_IN_A_FOLDER));
    names += found.size();
    if (found.size() > MAX_NAMES_IN_A_FOLDER || names > MAX_NAMES) {
      throw new TooLarge(
          "over " + MAX_NAMES + " names, or " + MAX_NAMES_IN_A_FOLDER + " in a folder");
    }
    Map<String, Item> items = new LinkedHashMap<>();
    for (String name : found) {
      cancellation.check();
      GitPath path = at.child(name);
      if (depth >= MAX_DEPTH || path.raw().length() > LONGEST_PATH) {
        warn("it is nested too deep", path);
      } else if (wanted.test(path.raw())) {
        Optional<Item> old = Optional.ofNullable(olds.get(name));
        item(folder, path, depth, old).ifPresent(item -> items.put(name, item));
      }
    }
    return before.isPresent() && items.equals(olds) ? before.get() : writer.folder(items.values());
  }

  /** A socket, pipe or device means nothing without its process, and is passed over. */
  private Optional<Item> item(OpenFolder folder, GitPath path, int depth, Optional<Item> old)
      throws IOException {
    try {
      Stat stat = reading(() -> Stat.of(folder.pathOf(path.name())));
      if (stat.isFolder()) {
        return Optional.of(subfolder(folder, path, depth, stat, old.filter(Item::isFolder)));
      }
      return stat.isFile() || stat.isLink()
          ? Optional.of(leaf(folder, path.name(), stat, old.filter(item -> !item.isFolder())))
          : Optional.empty();
    } catch (Unreadable e) {
      if (e.getCause() instanceof NoSuchFileException) {
        return Optional.empty();
      }
      if (live.isEmpty()) {
        throw e;
      }
      warn(
          e.getCause() instanceof AccessDeniedException ? "it is unreadable" : "it was changing",
          path);
      return old;
    }
  }

  private Item subfolder(OpenFolder parent, GitPath path, int depth, Stat stat, Optional<Item> old)
      throws IOException {
    Stored listing =
        openedUp(
            parent.pathOf(path.name()),
            stat,
            0500,
            () -> {
              try (OpenFolder folder = reading(() -> parent.enter(path.name()))) {
                return folder(folder, path, depth + 1, old.map(Item::content));
              }
            });
    return new Item(
        path.name(), Item.Kind.FOLDER, stat.mode(), stat.modified(), Item.Stamp.NONE, listing);
  }

  private Item leaf(OpenFolder folder, String name, Stat stat, Optional<Item> old)
      throws IOException {
    files++;
    bytes += Math.min(stat.size(), MAX_BYTES + 1);
    if (bytes > MAX_BYTES) {
      throw new TooLarge("over " + (MAX_BYTES >> 30) + " GiB");
    }
    Item.Stamp stamp = new Item.Stamp(stat.inode(), stat.changed());
    if (old.isPresent()
        && old.get().stamp().equals(stamp)
        && old.get().content().size() == stat.size()) {
      return old.get();
    }
    Optional<Stored> before = old.map(Item::content);
    Stored content;
    if (stat.isLink()) {
      byte[] target = reading(() -> folder.target(name));
      content = writer.file(() -> new ByteArrayInputStream(target), target.length, before);
    } else {
      SnapshotWriter.Source source =
          () -> new Cancellable(reading(() -> folder.read(name)), cancellation);
      content =
          openedUp(folder.pathOf(name), stat, 0400, () -> writer.file(source, stat.size(), before));
    }
    Item.Kind kind = stat.isLink() ? Item.Kind.LINK : Item.Kind.FILE;
    return new Item(
        name,
        kind,
        stat.mode(),
        stat.modified(),
        isSettled(stat) ? stamp : Item.Stamp.NONE,
        content);
  }

  /** A file that changed within a tick of the disk's clock could change again and show no sign. */
  private boolean isSettled(Stat stat) {
    long tick = stat.changed() % SECOND == 0 ? 2 * SECOND : SECOND / 50;
    return stat.changed() < began - tick;
  }

  private <T> T openedUp(Path path, Stat stat, int permissions, Watchdog.Work<T> read)
      throws IOException {
    if (live.isPresent() || (stat.mode() & permissions) == permissions) {
      return read.get();
    }
    Files.setAttribute(path, "unix:mode", (stat.mode() & 07777) | permissions);
    try {
      return read.get();
    } finally {
      Files.setAttribute(path, "unix:mode", stat.mode() & 07777);
    }
  }

  private <T> T reading(Watchdog.Work<T> read) throws IOException {
    try {
      return live.isPresent() ? live.get().opening(read) : read.get();
    } catch (FileSystemException e) {
      throw new Unreadable(e);
    }
  }

  private void warn(String why, GitPath path) {
    if (warnings.size() < MAX_WARNINGS) {
      warnings.add(
          "A snapshot passed over a path, as " + why + ": " + Excerpt.of(path.toString(), 200));
    }
  }
}
