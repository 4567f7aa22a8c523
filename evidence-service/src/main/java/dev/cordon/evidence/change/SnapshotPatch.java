package dev.cordon.evidence.change;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.patch.FilePatch;
import dev.cordon.platform.git.patch.PatchWriter;
import dev.cordon.platform.git.patch.Renames;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotDiff;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/** Writes what differs between two snapshots' checkouts as a patch for {@code git apply}. */
public final class SnapshotPatch {
  private static final int MAX_PATHS = 20_000;
  private static final long MAX_BYTES = 512L << 20;

  private record Pair(GitPath path, @Nullable Item before, @Nullable Item after) {}

  private final SnapshotReader reader;
  private final List<Pair> pairs = new ArrayList<>();
  private long bytes;

  /**
   * Finds the differences at or under a path.
   *
   * @throws RunFailure {@code diff_too_large}
   */
  public SnapshotPatch(
      SnapshotReader reader, List<String> checkout, Stored from, Stored to, GitPath under)
      throws IOException {
    this.reader = reader;
    SnapshotDiff.between(
        reader,
        checkout,
        from,
        to,
        (path, before, after) -> {
          if (under.equals(GitPath.ROOT) || (path.raw() + "/").startsWith(under.raw() + "/")) {
            add(new Pair(path, before, after));
          }
        });
  }

  /** Writes the patch, by way of a new folder under {@code scratch}. */
  public void writeTo(OutputStream out, Path scratch) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "snapshots");
    try (Repository repository = Repositories.bare(folder);
        ObjectInserter inserter = Repositories.packInserter(repository);
        ObjectReader objects = repository.newObjectReader()) {
      List<TreeDiff.Difference> differences = new ArrayList<>();
      for (Pair pair : pairs) {
        TreeEntry before = insert(pair.before(), inserter, folder);
        TreeEntry after = insert(pair.after(), inserter, folder);
        if (!Objects.equals(before, after)) { // Git knows only one of a mode's bits.
          differences.add(new TreeDiff.Difference(pair.path(), before, after));
        }
      }
      inserter.flush();
      PatchWriter writer = new PatchWriter(objects, out);
      for (FilePatch file : Renames.find(objects, differences)) {
        writer.write(file);
      }
    } finally {
      Repositories.delete(folder);
    }
  }

  private void add(Pair pair) {
    pairs.add(pair);
    bytes += sizeOf(pair.before()) + sizeOf(pair.after());
    if (pairs.size() > MAX_PATHS || bytes > MAX_BYTES) {
      throw new RunFailure(
          "diff_too_large",
          "over " + MAX_PATHS + " paths or 512 MiB differ; name a path to narrow the diff");
    }
  }

  private static long sizeOf(@Nullable Item item) {
    return item == null ? 0 : Math.min(item.content().size(), MAX_BYTES + 1);
  }

  private @Nullable TreeEntry insert(@Nullable Item item, ObjectInserter inserter, Path folder)
      throws IOException {
    if (item == null) {
      return null;
    }
    Path file = folder.resolve("content");
    try (OutputStream out = Files.newOutputStream(file)) {
      reader.copy(item.content(), out);
    }
    TreeEntry.Kind kind =
        item.kind() == Item.Kind.LINK
            ? TreeEntry.Kind.LINK
            : (item.mode() & 0100) != 0 ? TreeEntry.Kind.EXECUTABLE : TreeEntry.Kind.FILE;
    try (InputStream in = Files.newInputStream(file)) {
      return new TreeEntry(
          item.name(), kind, inserter.insert(Constants.OBJ_BLOB, item.content().size(), in));
    }
  }
}
