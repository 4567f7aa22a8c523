package dev.cordon.workspace.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.eclipse.jgit.lib.Constants.OBJ_COMMIT;
import static org.eclipse.jgit.lib.Constants.OBJ_TREE;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.rules.PathSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Rewrites a history as if the hidden paths had never been committed. Authors, dates and messages
 * stay; a commit's id changes only if it or an ancestor held such a path.
 */
public final class HiddenHistory {
  private record Place(GitPath folder, ObjectId tree) {}

  private final RevWalk walk;
  private final ObjectInserter inserter;
  private final GitPath top;
  private final PathSet hidden;
  private final Map<Place, ObjectId> trees = new HashMap<>();
  private final Map<ObjectId, ObjectId> commits = new HashMap<>();

  private HiddenHistory(RevWalk walk, ObjectInserter inserter, GitPath top, PathSet hidden) {
    this.top = top;
    this.walk = walk;
    this.inserter = inserter;
    this.hidden = hidden;
  }

  /**
   * Adds the rewritten history to {@code store}, and returns what {@code head} became.
   *
   * @param top where this repository lies in the checkout, as a submodule's paths are hidden too
   */
  public static ObjectId of(
      Repository store, ObjectId head, GitPath top, PathSet hidden, Cancellation cancellation)
      throws IOException {
    try (RevWalk walk = new RevWalk(store);
        ObjectInserter inserter = Repositories.packInserter(store)) {
      HiddenHistory history = new HiddenHistory(walk, inserter, top, hidden);
      walk.setRetainBody(false);
      walk.sort(RevSort.TOPO);
      walk.sort(RevSort.REVERSE, true);
      walk.markStart(walk.parseCommit(head));
      for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
        cancellation.check();
        history.commits.put(commit, history.rewrite(commit));
      }
      inserter.flush();
      return requireNonNull(history.commits.get(head));
    }
  }

  private ObjectId rewrite(RevCommit commit) throws IOException {
    StringBuilder links = new StringBuilder("tree ");
    links.append(without(top, commit.getTree().copy(), 0).name()).append('\n');
    for (RevCommit parent : commit.getParents()) {
      links.append("parent ").append(requireNonNull(commits.get(parent)).name()).append('\n');
    }
    byte[] bytes = walk.getObjectReader().open(commit).getCachedBytes();
    String text = new String(bytes, ISO_8859_1);
    String rest = text.substring(text.indexOf("\nauthor ") + 1);
    return inserter.insert(OBJ_COMMIT, (links + rest).getBytes(ISO_8859_1));
  }

  private ObjectId without(GitPath folder, ObjectId tree, int depth) throws IOException {
    Place place = new Place(folder, tree);
    ObjectId known = trees.get(place);
    if (known != null) {
      return known;
    }
    if (depth > Trees.MAX_DEPTH) {
      throw new RunFailure("unsafe_repository", "The history nests folders too deep: " + folder);
    }
    List<TreeEntry> all = List.copyOf(Trees.read(walk.getObjectReader(), tree).values());
    List<TreeEntry> kept = new ArrayList<>();
    for (TreeEntry entry : all) {
      GitPath path = folder.child(entry.name());
      if (hidden.names(path)) {
        continue;
      }
      boolean enter = entry.isFolder() && hidden.mayNameUnder(path);
      ObjectId id = enter ? without(path, entry.id(), depth + 1) : entry.id();
      if (!id.equals(Trees.EMPTY)) {
        kept.add(new TreeEntry(entry.name(), entry.kind(), id));
      }
    }
    ObjectId result = kept.equals(all) ? tree : inserter.insert(OBJ_TREE, Trees.format(kept));
    trees.put(place, result);
    return result;
  }
}
