package dev.cordon.workspace.history;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.value.Digest;
import dev.cordon.workspace.disk.Removal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * For each recent base commit, packs that hold its history and nothing else: no other branch, and
 * nothing that was force-pushed away. A later base adds one small pack to an earlier one's.
 *
 * <p>A run links these packs into its own repository, and from then on needs neither the cache nor
 * the mirror. Use it only while the repository's folder is locked.
 */
public final class HistoryCache {
  private static final int KEPT = 8;
  private static final int MAX_PACKS = 16;
  private static final int MAX_COMMITS_TO_ANCESTOR = 5000;

  private final Path root;
  private final Repository origin;
  private final String depth;

  public HistoryCache(Path repositoryFolder, Repository origin) throws IOException {
    this.root = Disk.privateFolder(repositoryFolder.resolve("history"));
    this.origin = origin;
    Set<ObjectId> cuts = new TreeSet<>(origin.getObjectDatabase().getShallowCommits());
    this.depth = cuts.isEmpty() ? "" : "-" + Digest.of(cuts.toString()).hex().substring(0, 16);
  }

  /** The folder of packs that hold a commit's history. */
  public Path packsOf(ObjectId commit, Cancellation cancellation) throws IOException {
    Path entry = entryOf(commit);
    if (!Files.isDirectory(entry)) {
      build(commit, entry, cancellation);
    }
    Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
    return entry;
  }

  private void build(ObjectId commit, Path entry, Cancellation cancellation) throws IOException {
    Path draft = root.resolve("draft");
    Removal.remove(draft);
    try {
      Files.createDirectory(draft);
      Optional<ObjectId> ancestor = cachedAncestor(commit);
      Packs.write(
          origin, Set.of(commit), ancestor.map(Set::of).orElse(Set.of()), draft, cancellation);
      for (Path file : Packs.filesIn(draft)) {
        Disk.sync(file);
      }
      if (ancestor.isPresent()) {
        Packs.link(entryOf(ancestor.get()), draft);
      }
      Disk.publish(draft, entry);
    } finally {
      Removal.remove(draft);
    }
    forgetOldest(entry, draft);
  }

  private Optional<ObjectId> cachedAncestor(ObjectId commit) throws IOException {
    Set<Path> entries = Set.copyOf(Packs.filesIn(root));
    try (RevWalk walk = new RevWalk(origin)) {
      walk.setRetainBody(false);
      walk.markStart(walk.parseCommit(commit));
      RevCommit next = walk.next();
      for (int i = 0; next != null && i < MAX_COMMITS_TO_ANCESTOR; i++) {
        if (entries.contains(entryOf(next))) {
          boolean hasRoom = Packs.filesIn(entryOf(next)).size() < 2 * MAX_PACKS;
          return hasRoom ? Optional.of(next.copy()) : Optional.empty();
        }
        next = walk.next();
      }
    }
    return Optional.empty();
  }

  /** An entry is renamed before it is emptied, so that a crash cannot leave half of one. */
  private void forgetOldest(Path newest, Path draft) throws IOException {
    List<Path> entries = new ArrayList<>(Packs.filesIn(root));
    entries.remove(newest);
    entries.sort(Comparator.comparingLong(entry -> entry.toFile().lastModified()));
    for (Path old : entries.subList(0, Math.max(0, entries.size() + 1 - KEPT))) {
      Removal.remove(Files.move(old, draft));
    }
  }

  private Path entryOf(ObjectId commit) {
    return root.resolve(commit.name() + depth);
  }
}
