package dev.cordon.platform.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;
import static org.eclipse.jgit.lib.Constants.OBJ_COMMIT;
import static org.eclipse.jgit.lib.Constants.OBJ_TREE;

import dev.cordon.platform.git.TreeEntry.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.errors.CorruptObjectException;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.jspecify.annotations.Nullable;

/** Reads and writes tree objects with their names as bytes, which JGit's own walkers decode. */
public final class Trees {
  /** The tree with no entry. It need not be stored anywhere. */
  public static final ObjectId EMPTY =
      ObjectId.fromString("4b825dc642cb6eb9a060e54bf8d69288fbee4904");

  /** The deepest nesting of folders that Cordon checks out or captures. */
  public static final int MAX_DEPTH = 200;

  /** The largest tree or commit that Cordon reads. */
  static final int MAX_BYTES = 32 << 20;

  private Trees() {}

  /** A tree's entries by name, in git's order. */
  public static Map<String, TreeEntry> read(ObjectReader reader, ObjectId tree) throws IOException {
    Map<String, TreeEntry> entries = new LinkedHashMap<>();
    CanonicalTreeParser parser = new CanonicalTreeParser();
    for (parser.reset(bytes(reader, tree)); !parser.eof(); parser.next()) {
      String name =
          new String(parser.getEntryPathBuffer(), 0, parser.getEntryPathLength(), ISO_8859_1);
      TreeEntry entry =
          new TreeEntry(name, kindOf(parser.getEntryRawMode()), parser.getEntryObjectId());
      if (entries.put(name, entry) != null) {
        throw new CorruptObjectException(tree, "it holds a name twice");
      }
    }
    return entries;
  }

  /** The one spelling of the tree that holds these entries. */
  public static byte[] format(Collection<TreeEntry> entries) {
    TreeFormatter tree = new TreeFormatter();
    entries.stream()
        .sorted(Comparator.comparing(TreeEntry::sortKey))
        .forEach(
            entry ->
                tree.append(
                    entry.name().getBytes(ISO_8859_1),
                    FileMode.fromBits(entry.kind().mode()),
                    entry.id()));
    return tree.toByteArray();
  }

  /** A commit's tree, or the empty one where there is no commit. */
  public static ObjectId of(ObjectReader reader, Optional<ObjectId> commit) throws IOException {
    return commit.isEmpty()
        ? EMPTY
        : ObjectId.fromString(reader.open(commit.get(), OBJ_COMMIT).getCachedBytes(MAX_BYTES), 5);
  }

  /** The start of a file in a tree; nothing if the entry is missing or is not a file. */
  public static byte[] head(ObjectReader reader, @Nullable TreeEntry file, int limit)
      throws IOException {
    if (file == null || !file.kind().isFile()) {
      return new byte[0];
    }
    try (InputStream in = reader.open(file.id(), OBJ_BLOB).openStream()) {
      return in.readNBytes(limit);
    }
  }

  static byte[] bytes(ObjectReader reader, ObjectId tree) throws IOException {
    return tree.equals(EMPTY) ? new byte[0] : reader.open(tree, OBJ_TREE).getCachedBytes(MAX_BYTES);
  }

  private static Kind kindOf(int mode) throws CorruptObjectException {
    return switch (mode & FileMode.TYPE_MASK) {
      case FileMode.TYPE_TREE -> Kind.FOLDER;
      case FileMode.TYPE_SYMLINK -> Kind.LINK;
      case FileMode.TYPE_GITLINK -> Kind.SUBMODULE;
      case FileMode.TYPE_FILE -> (mode & 0100) == 0 ? Kind.FILE : Kind.EXECUTABLE;
      default -> throw new CorruptObjectException("unknown mode " + Integer.toOctalString(mode));
    };
  }
}
