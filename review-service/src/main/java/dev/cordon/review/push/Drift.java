package dev.cordon.review.push;

import dev.cordon.platform.git.remote.Origin;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.RevWalkUtils;
import org.eclipse.jgit.treewalk.TreeWalk;

/**
 * What a branch has gained since a change was made on it.
 *
 * @param overlap those of the change's paths that the branch has changed too
 */
public record Drift(int commits, List<String> overlap) {
  /**
   * A pull request from a base that is not on its target would bring commits that nobody reviewed.
   *
   * @throws RunFailure {@code base_gone}
   */
  static Drift of(Origin origin, Optional<String> baseCommit, String branch, List<String> paths)
      throws IOException {
    Ref target = origin.refs().get(Constants.R_HEADS + branch);
    if (target == null || baseCommit.isEmpty()) {
      throw new RunFailure(
          "base_gone",
          "The repository has no commit on a branch "
              + branch
              + " to open a pull request against. Apply the run's patch instead.");
    }
    ObjectId id = ObjectId.fromString(baseCommit.get());
    if (!origin.offers(id, List.of(target))) {
      throw new RunFailure(
          "base_gone",
          "The base commit %s is not on %s, so a pull request would hold commits that were not reviewed. Run the task again from that branch, or apply its patch."
              .formatted(id.name(), branch));
    }
    try (RevWalk walk = new RevWalk(origin.objects())) {
      RevCommit base = walk.parseCommit(id);
      RevCommit tip = walk.parseCommit(target.getObjectId());
      List<String> overlap = new ArrayList<>();
      for (String path : base.equals(tip) ? List.<String>of() : paths) {
        try (TreeWalk both =
            TreeWalk.forPath(walk.getObjectReader(), path, base.getTree(), tip.getTree())) {
          if (both != null && !both.idEqual(0, 1)) {
            overlap.add(path);
          }
        }
      }
      return new Drift(RevWalkUtils.count(walk, tip, base), overlap);
    }
  }
}
