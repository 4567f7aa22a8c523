package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.rules.Attributes;
import dev.cordon.workspace.rules.Conversion;
import dev.cordon.workspace.rules.Ignores;
import dev.cordon.workspace.tree.TreeBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;

/** A file, link or submodule that a checkout is to write. */
public record Planned(GitPath path, TreeEntry entry, Conversion conversion) {
  /**
   * Lists all that a tree holds, in the order of git's index.
   *
   * @throws RunFailure {@code unsafe_repository}, for a name that could reach outside the checkout
   */
  public static List<Planned> in(ObjectReader reader, ObjectId tree, Cancellation cancellation)
      throws IOException {
    Lister lister = new Lister(reader, cancellation, new ArrayList<>());
    lister.list(GitPath.ROOT, 0, tree, Attributes.NONE);
    lister.found().sort(Comparator.comparing(planned -> planned.path().raw()));
    return lister.found();
  }

  private record Lister(ObjectReader reader, Cancellation cancellation, List<Planned> found) {
    private static final int MAX_FILES = 2_000_000;

    void list(GitPath folder, int depth, ObjectId tree, Attributes outer) throws IOException {
      cancellation.check();
      if (depth > Trees.MAX_DEPTH || found.size() > MAX_FILES) {
        throw unsafe("more than 2,000,000 files, or folders nested over 200 deep");
      }
      Map<String, TreeEntry> entries = Trees.read(reader, tree);
      Attributes attributes =
          outer.with(
              folder, Trees.head(reader, entries.get(Attributes.FILE), Ignores.MAX_FILE_BYTES));
      for (TreeEntry entry : entries.values()) {
        GitPath path = folder.child(entry.name());
        if (GitPath.isReserved(entry.name(), entry.kind() == TreeEntry.Kind.LINK)) {
          throw unsafe(path.quoted("") + ", which git does not allow");
        }
        if (entry.name().length() > 255 || path.raw().length() > TreeBuilder.LONGEST_PATH) {
          throw unsafe("a path too long for a disk, under " + folder.quoted(""));
        }
        if (entry.isFolder()) {
          list(path, depth + 1, entry.id(), attributes);
        } else {
          found.add(new Planned(path, entry, attributes.of(path)));
        }
      }
    }

    private static RunFailure unsafe(String what) {
      return new RunFailure("unsafe_repository", "The commit holds " + what + ".");
    }
  }
}
