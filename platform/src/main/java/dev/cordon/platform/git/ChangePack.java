package dev.cordon.platform.git;

import static java.util.Objects.requireNonNull;
import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/**
 * A change as it leaves a node: a git pack, without deltas, of the base commit and both sides of
 * every changed path. The node is not trusted, so opening a pack proves that it holds all of that
 * and that the new tree is one that git would write.
 */
public final class ChangePack implements AutoCloseable {
  /** The largest file in a change. Its patch stays under the 1 GiB that git apply reads. */
  public static final long MAX_FILE_BYTES = 512L << 20;

  /** The most bytes in a change, counting both sides of every changed path. */
  public static final long MAX_BYTES = 2L << 30;

  private static final String PREFIX = "change";
  private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

  private final Path folder;
  private final String tree;
  private final Repository repository;
  private final ObjectReader reader;
  private @Nullable TreeDiff diff;

  private ChangePack(Path folder, String tree) throws IOException {
    this.tree = tree;
    this.folder = folder;
    this.repository = Repositories.bare(folder);
    this.reader = repository.newObjectReader();
  }

  /** Writes the pack of the change from {@code base} to {@code tree}. */
  public static void write(
      ObjectReader reader, Optional<ObjectId> base, ObjectId tree, OutputStream out)
      throws IOException {
    TreeDiff diff = TreeDiff.between(reader, Trees.of(reader, base), tree);
    checkSizes(reader, diff);
    Set<ObjectId> objects = new LinkedHashSet<>();
    base.ifPresent(objects::add);
    objects.addAll(diff.oldObjects());
    objects.addAll(diff.newObjects());
    PlainPack.write(reader, objects, out);
  }

  /**
   * Unpacks and checks a change in a new folder under {@code scratch}, which closing removes.
   *
   * @throws RunFailure {@code bad_change} or {@code change_too_large}
   */
  public static ChangePack open(
      Blobs blobs, BlobRef pack, Optional<String> baseCommit, String tree, Path scratch)
      throws IOException {
    removeAbandoned(Disk.privateFolder(scratch));
    ChangePack change = new ChangePack(Files.createTempDirectory(scratch, PREFIX), tree);
    try (InputStream in = blobs.open(pack)) {
      PlainPack.read(in, change.repository);
      ObjectId baseTree = Trees.of(change.reader, baseCommit.map(ChangePack::id));
      TreeDiff diff = TreeDiff.between(change.reader, baseTree, id(tree));
      checkSizes(change.reader, diff);
      change.diff = diff;
      return change;
    } catch (CorruptObjectException | MissingObjectException | IncorrectObjectTypeException e) {
      throw invalid(String.valueOf(e.getMessage()));
    } finally {
      if (change.diff == null) {
        change.close();
      }
    }
  }

  /**
   * Takes in an earlier change of the same base, which was checked when it was recorded, and gives
   * what differs from that change to this one.
   */
  public TreeDiff since(Blobs blobs, BlobRef earlierPack, String earlierTree) throws IOException {
    try (InputStream in = blobs.open(earlierPack)) {
      PlainPack.read(in, repository);
    }
    return TreeDiff.between(reader, id(earlierTree), id(tree));
  }

  public TreeDiff diff() {
    return requireNonNull(diff);
  }

  /** Reads the pack's objects, until the pack is closed. */
  public ObjectReader reader() {
    return reader;
  }

  @Override
  public void close() throws IOException {
    reader.close();
    repository.close();
    Repositories.delete(folder);
  }

  /** The failure of a change that is past a limit; {@code what} follows "The change". */
  public static RunFailure tooLarge(String what) {
    return new RunFailure(
        "change_too_large",
        "The change " + what + ". Name generated files in .gitignore or in scratch_paths.");
  }

  /** Clears away what a crash left behind. */
  private static void removeAbandoned(Path scratch) throws IOException {
    long limit = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(scratch, PREFIX + "*")) {
      for (Path folder : folders) {
        if (folder.toFile().lastModified() < limit) {
          Repositories.delete(folder);
        }
      }
    }
  }

  private static RunFailure invalid(String why) {
    return new RunFailure("bad_change", "The node sent a change that is not sound: " + why);
  }

  private static ObjectId id(String text) {
    if (!ObjectId.isId(text) || !text.equals(text.toLowerCase(Locale.ROOT))) {
      throw invalid("an object id has 40 lower-case hex digits");
    }
    return ObjectId.fromString(text);
  }

  private static void checkSizes(ObjectReader reader, TreeDiff diff) throws IOException {
    long total = 0;
    for (TreeDiff.Difference difference : diff.differences()) {
      for (TreeEntry side : Arrays.asList(difference.before(), difference.after())) {
        if (side != null && side.kind().isBlob()) {
          ObjectLoader blob = reader.open(side.id(), OBJ_BLOB);
          if (blob.getSize() > MAX_FILE_BYTES) {
            throw tooLarge("holds " + difference.path().quoted("") + ", which is over 512 MiB");
          }
          total += blob.getSize();
        }
        if (total > MAX_BYTES) {
          throw tooLarge("holds more than 2 GiB");
        }
      }
    }
  }
}
