package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.workspace.rules.PathSet;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;

/**
 * One repository to check out.
 *
 * @param remote none for an empty repository
 * @param folder where its files go
 * @param top where that folder lies in the outermost checkout
 * @param branch the branch to start; without one, HEAD is detached
 * @param hidden paths to leave out, from the top of the outermost checkout
 * @param uncommitted whether a local repository's files are taken as they are on disk
 */
public record Order(
    Optional<Remote> remote,
    String ref,
    Path folder,
    GitPath top,
    Optional<String> branch,
    PathSet hidden,
    boolean uncommitted) {

  /** A repository that is only there to be read. */
  public static Order reference(Remote remote, String ref, Path folder) {
    return new Order(
        Optional.of(remote), ref, folder, GitPath.ROOT, Optional.empty(), PathSet.NONE, false);
  }

  Order submodule(Remote from, GitPath path, ObjectId commit) {
    return new Order(
        Optional.of(from),
        commit.name(),
        RawPaths.resolve(folder, path),
        top.child(path.raw()),
        Optional.empty(),
        hidden,
        false);
  }
}
