package dev.cordon.platform.git.remote;

import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;

/** A repository that a task names, open for one piece of work, as it was when it was opened. */
public interface Origin extends AutoCloseable {
  /** Holds the objects that have been fetched. */
  Repository objects();

  /** The branches, tags, HEAD, and whichever further refs were asked for, by full name. */
  Map<String, Ref> refs();

  /** Makes sure that {@link #objects} holds all that these refs reach. */
  void fetch(Collection<Ref> wanted) throws IOException;

  /** Whether the repository still offers a commit, by one of {@code tips}, which are fetched. */
  boolean offers(ObjectId commit, Collection<Ref> tips) throws IOException;

  /**
   * Makes a branch at a commit in {@link #objects}.
   *
   * @return false, with nothing changed, if the branch is there already
   */
  boolean createBranch(String ref, ObjectId commit) throws IOException;

  /**
   * Moves a branch on to a descendant of the commit that it is at.
   *
   * @return false, with nothing changed, if it is no longer at {@code from}
   */
  boolean advanceBranch(String ref, ObjectId from, ObjectId to) throws IOException;

  /**
   * Deletes a branch, if it is still at a commit.
   *
   * @return false, with nothing changed, if it has moved or is gone
   */
  boolean deleteBranch(String ref, ObjectId commit) throws IOException;

  @Override
  void close();
}
