package dev.cordon.executor.packages;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.LockfileChange;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A checkout's lockfiles as they were when last looked at. While commands run, the node only lists
 * them and the sandbox reads them, so a link that is swapped in leads nowhere but into the sandbox.
 */
public final class LockfileWatch {
  private static final int DEEPEST = 5;
  private static final int LARGEST = 64 << 20;
  private static final long LARGEST_TOGETHER = 128 << 20;
  private static final int MOST = 2000;

  /** For each list of a change, which with its other fields must fit beside a full chunk. */
  private static final int LISTED_CHARS = 8000;

  private record Seen(
      Map<String, Object> stamp, int size, Digest digest, Set<Coordinates> entries) {}

  private final Path project;
  private final Masker masker;
  private final Map<Path, Seen> seen = new TreeMap<>();

  private LockfileWatch(Path project, Masker masker) {
    this.project = project;
    this.masker = masker;
  }

  /** Takes the first look, before any command can write. */
  public static LockfileWatch of(Path project, Masker masker) {
    LockfileWatch watch = new LockfileWatch(project, masker);
    watch.lookAtRest();
    return watch;
  }

  synchronized List<Coordinates> entries() {
    return seen.values().stream().flatMap(file -> file.entries().stream()).toList();
  }

  /** What the lockfiles name in another folder, which no command can write. */
  List<Coordinates> entriesIn(Path folder) {
    return of(folder, masker).entries();
  }

  /** What has changed, when no process of the sandbox is left. */
  List<LockfileChange> lookAtRest() {
    return look(path -> Files.newInputStream(project.resolve(path), NOFOLLOW_LINKS), true, null);
  }

  /**
   * What has changed, as of the end of a command or of none.
   *
   * @param search whether to look for new lockfiles too, which takes a walk of the checkout
   */
  synchronized List<LockfileChange> look(
      FileSource files, boolean search, @Nullable String command) {
    Set<Path> present = search ? search() : new TreeSet<>(seen.keySet());
    Set<Path> paths = new TreeSet<>(present);
    paths.addAll(seen.keySet());
    List<LockfileChange> changes = new ArrayList<>();
    for (Path path : paths) {
      Optional<Seen> before = Optional.ofNullable(seen.get(path));
      Optional<Seen> after =
          present.contains(path) && Files.isRegularFile(project.resolve(path), NOFOLLOW_LINKS)
              ? read(files, path, before)
              : Optional.empty();
      seen.compute(path, (unused, old) -> after.orElse(null));
      if (!before.map(Seen::digest).equals(after.map(Seen::digest))) {
        changes.add(change(command, path, before, after));
      }
    }
    return changes;
  }

  /** A file that cannot be read now counts as it was, until a later look can read it. */
  private Optional<Seen> read(FileSource files, Path path, Optional<Seen> before) {
    try {
      Map<String, Object> stamp =
          Files.readAttributes(project.resolve(path), "unix:ino,size,ctime", NOFOLLOW_LINKS);
      if (before.map(Seen::stamp).equals(Optional.of(stamp))) {
        return before;
      }
      long others =
          seen.values().stream().mapToLong(Seen::size).sum() - before.map(Seen::size).orElse(0);
      if (before.isEmpty() && seen.size() >= MOST) {
        return before;
      }
      byte[] bytes =
          files.read(path.toString(), (int) Math.min(LARGEST, LARGEST_TOGETHER - others));
      return Optional.of(
          new Seen(
              stamp, bytes.length, Digest.of(bytes), LockfileFormats.entries(nameOf(path), bytes)));
    } catch (IOException | InvalidPathException e) {
      return before;
    }
  }

  private Set<Path> search() {
    Set<Path> found = new TreeSet<>();
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.endsWith(".git") || folder.endsWith("node_modules")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && attributes.size() <= LARGEST
                && LockfileFormats.managerOf(nameOf(file)).isPresent()) {
              found.add(project.relativize(file));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException e) {
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(project, Set.of(), DEEPEST, visitor);
    } catch (IOException e) {
      throw new IllegalStateException("the visitor passes over every error", e);
    }
    return found;
  }

  private LockfileChange change(
      @Nullable String command, Path path, Optional<Seen> before, Optional<Seen> after) {
    List<String> added = only(after, before);
    List<String> removed = only(before, after);
    List<String> firstAdded = first(added);
    List<String> firstRemoved = first(removed);
    return new LockfileChange(
        command,
        LockfileFormats.managerOf(nameOf(path)).orElseThrow(),
        masker.mask(path.toString()),
        before.map(file -> file.digest().toString()).orElse(null),
        after.map(file -> file.digest().toString()).orElse(null),
        firstAdded,
        firstRemoved,
        added.size() - firstAdded.size() + removed.size() - firstRemoved.size());
  }

  private static List<String> only(Optional<Seen> in, Optional<Seen> notIn) {
    Set<Coordinates> others = notIn.map(Seen::entries).orElse(Set.of());
    return in.map(Seen::entries).orElse(Set.of()).stream()
        .filter(entry -> !others.contains(entry))
        .map(entry -> entry.name() + "@" + entry.version())
        .sorted()
        .toList();
  }

  private List<String> first(List<String> versions) {
    List<String> first = new ArrayList<>();
    for (int chars = 0; first.size() < versions.size() && chars < LISTED_CHARS; ) {
      String version = Excerpt.of(masker.mask(versions.get(first.size())), 300);
      first.add(version);
      chars += version.length() + 1;
    }
    return first;
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
