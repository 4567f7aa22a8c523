package dev.cordon.evidence.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeChunk;
import org.eclipse.jgit.merge.MergeResult;
import org.jspecify.annotations.Nullable;

/**
 * Applies one approved file's change to another base by a three-way merge, as a rebase does. Unlike
 * a patch id, that tells apart the same lines in another place, and a change of white space.
 */
final class Rebase {
  private final ObjectReader approved;
  private final ObjectReader repository;
  private final Map<ObjectId, Map<String, TreeEntry>> trees = new HashMap<>();

  Rebase(ObjectReader approved, ObjectReader repository) {
    this.approved = approved;
    this.repository = repository;
  }

  /** Whether the change turns that path of {@code base} into exactly that of {@code result}. */
  boolean gives(TreeDiff.Difference change, ObjectId base, ObjectId result) throws IOException {
    TreeEntry before = change.before();
    TreeEntry after = change.after();
    TreeEntry theirs = leaf(base, change.path());
    TreeEntry found = leaf(result, change.path());
    if (Objects.equals(theirs, before) || Objects.equals(theirs, after)) {
      return Objects.equals(found, after);
    }
    if (before == null
        || after == null
        || theirs == null
        || found == null
        || !Stream.of(before, after, theirs).allMatch(entry -> entry.kind().isFile())
        || found.kind() != (before.kind() == after.kind() ? theirs.kind() : after.kind())) {
      return false;
    }
    if (before.id().equals(after.id())) {
      return found.id().equals(theirs.id());
    }
    if (before.id().equals(theirs.id())) {
      return found.id().equals(after.id());
    }
    RawText common = text(approved, before);
    RawText ours = text(approved, after);
    RawText other = text(repository, theirs);
    return common != null
        && ours != null
        && other != null
        && merge(common, ours, other).equals(Optional.of(found.id()));
  }

  private static Optional<ObjectId> merge(RawText common, RawText ours, RawText theirs)
      throws IOException {
    MergeResult<RawText> merged =
        new MergeAlgorithm().merge(RawTextComparator.DEFAULT, common, ours, theirs);
    if (merged.containsConflicts()) {
      return Optional.empty();
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (MergeChunk chunk : merged) {
      RawText text = merged.getSequences().get(chunk.getSequenceIndex());
      for (int line = chunk.getBegin(); line < chunk.getEnd(); line++) {
        text.writeLine(bytes, line);
        if (line < text.size() - 1 || !text.isMissingNewlineAtEnd()) {
          bytes.write('\n');
        }
      }
    }
    try (ObjectInserter ids = new ObjectInserter.Formatter()) {
      return Optional.of(ids.idFor(OBJ_BLOB, bytes.toByteArray()));
    }
  }

  /** Nothing for a file that the patch would show as binary. */
  private static @Nullable RawText text(ObjectReader reader, TreeEntry file) throws IOException {
    ObjectLoader blob = reader.open(file.id(), OBJ_BLOB);
    if (blob.getSize() > Repositories.STREAMED_ABOVE) {
      return null;
    }
    byte[] bytes = blob.getCachedBytes(Repositories.STREAMED_ABOVE);
    return new String(bytes, 0, Math.min(bytes.length, 8000), ISO_8859_1).contains("\0")
        ? null
        : new RawText(bytes);
  }

  private @Nullable TreeEntry leaf(ObjectId root, GitPath path) throws IOException {
    TreeEntry entry = new TreeEntry("", TreeEntry.Kind.FOLDER, root.copy());
    for (String name : path.raw().split("/", -1)) {
      if (entry == null || !entry.isFolder()) {
        return null;
      }
      Map<String, TreeEntry> entries = trees.get(entry.id());
      if (entries == null) {
        entries = Trees.read(repository, entry.id());
        trees.put(entry.id(), entries);
      }
      entry = entries.get(name);
    }
    return entry == null || entry.isFolder() ? null : entry;
  }
}
