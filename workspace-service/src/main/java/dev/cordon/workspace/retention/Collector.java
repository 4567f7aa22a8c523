package dev.cordon.workspace.retention;

import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.retention.Reclaimer;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.retention.SnapshotLife;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.disk.Stat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds what has outlived its retention on a node's disk, and removes it. */
public final class Collector implements Reclaimer {
  private final String node;
  private final SnapshotStore store;
  private final Origins mirrors;
  private final SnapshotLife life;

  public Collector(String node, SnapshotStore store, Origins mirrors, SnapshotLife life) {
    this.node = node;
    this.store = store;
    this.mirrors = mirrors;
    this.life = life;
  }

  @Override
  public synchronized List<Usage> collect(Retention retention, Instant now, boolean reclaim)
      throws IOException {
    List<Path> snapshots = entries(store.runs());
    List<Path> oldSnapshots = new ArrayList<>();
    for (Path folder : snapshots) {
      if (isExpired(folder, now.minus(retention.snapshots()))) {
        oldSnapshots.add(folder);
      }
    }
    List<Path> templates = entries(store.templates());
    List<Path> oldTemplates = olderThan(templates, now.minus(retention.templates()));
    oldTemplates.removeIf(this::isInUse);
    Instant mirrorsBefore = now.minus(retention.mirrors());
    List<Path> repositories = mirrors.folders();
    List<Usage> usage =
        List.of(
            usage(store.isInBucket() ? "copies" : "snapshots", snapshots, oldSnapshots),
            usage("templates", templates, oldTemplates),
            usage("mirrors", repositories, olderThan(repositories, mirrorsBefore)));
    if (reclaim) {
      for (Path folder : oldSnapshots) {
        if (isExpired(folder, now.minus(retention.snapshots()))) { // It may have a new fork by now.
          discard(folder);
        }
      }
      for (Path folder : oldTemplates) {
        if (!isInUse(folder)) {
          discard(folder);
        }
      }
      mirrors.forgetUnusedSince(mirrorsBefore);
      forgetUnshared();
    }
    return usage;
  }

  /** Where snapshots are in a bucket, drops the copies of those whose runs are not here. */
  public synchronized void dropCopies() throws IOException {
    boolean dropped = false;
    for (Path folder : entries(store.runs())) {
      if (!isHere(nameOf(folder))) {
        discard(folder);
        dropped = true;
      }
    }
    if (dropped) {
      forgetUnshared();
    }
  }

  private boolean isExpired(Path folder, Instant before) throws IOException {
    String name = nameOf(folder);
    if (store.isInBucket()) {
      return !isHere(name);
    }
    return !RunId.isValid(name)
        || life.isOver(
            new RunId(name), Instant.ofEpochMilli(folder.toFile().lastModified()), before);
  }

  private boolean isHere(String name) {
    return life.openRuns().get().stream()
        .anyMatch(
            run -> run.id().value().equals(name) && run.isOn(node) && !run.keeping().isStowed());
  }

  private boolean isInUse(Path template) {
    String name = nameOf(template);
    return life.openRuns().get().stream()
        .filter(run -> run.keeping().pendingTemplate().isPresent())
        .anyMatch(
            run ->
                name.endsWith("-" + run.id())
                    || run.keeping()
                        .template()
                        .map(chosen -> chosen.getKey().endsWith(name))
                        .orElse(true));
  }

  /** A large file's pack goes when no run or template links to it. */
  private void forgetUnshared() throws IOException {
    for (Path pack : entries(store.shared())) {
      if (Files.getAttribute(pack, "unix:nlink").equals(1)) {
        Files.deleteIfExists(pack);
      }
    }
  }

  /** Renamed first, so that a crash never leaves part of a folder under its own name. */
  private static void discard(Path folder) throws IOException {
    Removal.remove(Files.move(folder, folder.resolveSibling(".gone-" + UUID.randomUUID())));
  }

  /** A file that several hold is counted once, and as reclaimed only if all of them go. */
  private static Usage usage(String kind, List<Path> all, List<Path> expired) throws IOException {
    Set<Long> seen = new HashSet<>();
    Set<Path> going = Set.copyOf(expired);
    long kept = 0;
    long freed = 0;
    for (Path folder : all) {
      kept += going.contains(folder) ? 0 : sizeOf(folder, seen);
    }
    for (Path folder : expired) {
      freed += sizeOf(folder, seen);
    }
    return new Usage(kind, all.size(), kept + freed, expired.size(), freed);
  }

  private static long sizeOf(Path path, Set<Long> seen) throws IOException {
    try {
      Stat stat = Stat.of(path);
      long size = stat.isFile() && seen.add(stat.inode()) ? stat.size() : 0;
      for (Path entry : stat.isFolder() ? entries(path) : List.<Path>of()) {
        size += sizeOf(entry, seen);
      }
      return size;
    } catch (NoSuchFileException goneMeanwhile) {
      return 0;
    }
  }

  private static List<Path> olderThan(List<Path> folders, Instant before) throws IOException {
    List<Path> old = new ArrayList<>();
    for (Path folder : folders) {
      if (isOlder(folder, before)) {
        old.add(folder);
      }
    }
    return old;
  }

  private static boolean isOlder(Path folder, Instant before) throws IOException {
    try {
      return Files.getLastModifiedTime(folder).toInstant().isBefore(before);
    } catch (NoSuchFileException goneMeanwhile) {
      return false;
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    } catch (NoSuchFileException none) {
      return List.of();
    }
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
