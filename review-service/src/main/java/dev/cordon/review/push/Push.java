package dev.cordon.review.push;

import dev.cordon.schemas.avro.BlobRef;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An approved change and where it goes. Equal pushes make the same commit.
 *
 * @param repo the task's repository
 * @param baseCommit the commit's parent; none for a repository that had no commit
 * @param startedAt the ref or commit that the task asked for, which must lead to the base; none for
 *     HEAD
 * @param branch the branch to make, such as {@code agent/SHOP-123}
 * @param tree the approved tree's id
 * @param pack the captured change
 * @param time the commit's time. Take it from the log, so that a second attempt has the same one.
 * @param lfsObjects the contents of the LFS files that the change adds
 */
public record Push(
    String repo,
    Optional<String> baseCommit,
    Optional<String> startedAt,
    String branch,
    String tree,
    BlobRef pack,
    String message,
    Instant time,
    List<BlobRef> lfsObjects) {
  /** A change that holds no LFS object. */
  public Push(
      String repo,
      Optional<String> baseCommit,
      Optional<String> startedAt,
      String branch,
      String tree,
      BlobRef pack,
      String message,
      Instant time) {
    this(repo, baseCommit, startedAt, branch, tree, pack, message, time, List.of());
  }
}
