package dev.cordon.workspace.history;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.remote.Origin;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;

/** Brings the history of one commit into a repository of a run's own. */
public final class Histories {
  private final Origins origins;
  private final OwnFiles ownFiles;

  public Histories(Origins origins, OwnFiles ownFiles) {
    this.ownFiles = ownFiles;
    this.origins = origins;
  }

  /** Refuses a plain folder, to which no branch could be pushed at the end. */
  public static void requireRepository(Remote remote) throws IOException {
    if (FolderSnapshot.plainFolder(remote).isPresent()) {
      throw new RunFailure(
          "unknown_repository",
          remote.location()
              + " is a folder and not the top of a git repository, so no branch can be pushed to it. Name the repository, or use 'deliver: patch'.");
    }
  }

  /** Resolves {@code ref}, and makes {@code store} a repository that holds that history alone. */
  public Base bring(
      Remote remote, String ref, Path store, Warnings warnings, Cancellation cancellation)
      throws IOException {
    ownFiles.checkRepository(remote);
    Optional<Path> plain = FolderSnapshot.plainFolder(remote);
    if (plain.isPresent()) {
      ownFiles.checkFiles(remote);
      return FolderSnapshot.take(plain.get(), ref, store, warnings, cancellation);
    }
    try {
      return origins.with(
          remote,
          RefResolver.moreRefs(ref),
          cancellation,
          (origin, folder) -> {
            Base base = RefResolver.resolve(origin, remote, ref);
            if (base.commit().isPresent()) {
              HistoryCache cache = new HistoryCache(folder, origin.objects());
              link(cache.packsOf(base.commit().get(), cancellation), origin, store);
              Tags.bring(origin, store);
            }
            return base;
          });
    } catch (MissingObjectException | CorruptObjectException e) {
      throw new RunFailure(
          "incomplete_repository",
          remote + " is damaged, or is a partial clone: " + e.getMessage(),
          e);
    }
  }

  private static void link(Path packs, Origin origin, Path storeFolder) throws IOException {
    try (Repository store = Repositories.bare(storeFolder)) {
      Packs.link(packs, Repositories.packFolder(storeFolder));
      Set<ObjectId> cuts = new HashSet<>();
      for (ObjectId cut : origin.objects().getObjectDatabase().getShallowCommits()) {
        if (store.getObjectDatabase().has(cut)) {
          cuts.add(cut);
        }
      }
      if (!cuts.isEmpty()) {
        store.getObjectDatabase().setShallowCommits(cuts);
      }
    }
  }
}
