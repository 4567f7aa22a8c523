package dev.cordon.workspace.history;

import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;

/**
 * The commit that work starts from.
 *
 * @param commit none for a repository that has no commit
 * @param ref the full name of the ref that named it; none when a commit was named
 */
public record Base(Optional<ObjectId> commit, Optional<String> ref) {
  public static final Base NONE = new Base(Optional.empty(), Optional.empty());
}
