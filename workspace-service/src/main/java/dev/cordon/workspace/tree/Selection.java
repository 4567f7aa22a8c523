package dev.cordon.workspace.tree;

import dev.cordon.platform.git.GitPath;
import dev.cordon.workspace.rules.Ignores;
import dev.cordon.workspace.rules.PathSet;

/**
 * Which of a folder's files count, beyond what its {@code .gitignore} files say.
 *
 * @param hidden paths that were never checked out, and keep their base version
 * @param scratch paths that may be written, and keep their base version
 * @param artifacts paths under which new files are evidence, and not part of the tree
 * @param ignores rules that the folder's own ignore files can override
 */
public record Selection(PathSet hidden, PathSet scratch, PathSet artifacts, Ignores ignores) {
  /** Every file that these rules and the folder's own do not ignore. */
  public static Selection allBut(Ignores ignores) {
    return new Selection(PathSet.NONE, PathSet.NONE, PathSet.NONE, ignores);
  }

  boolean keepsBase(GitPath path) {
    return hidden.names(path) || scratch.names(path);
  }

  boolean mayKeepBaseUnder(GitPath folder) {
    return hidden.mayNameUnder(folder) || scratch.mayNameUnder(folder);
  }
}
