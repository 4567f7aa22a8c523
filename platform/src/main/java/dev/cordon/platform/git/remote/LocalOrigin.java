package dev.cordon.platform.git.remote;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.value.RunFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A repository on this machine, read in place. Nothing of it runs, and its files, index and HEAD
 * are never written.
 */
final class LocalOrigin implements Origin {
  private final Remote remote;
  private final Repository repository;
  private final Map<String, Ref> refs = new HashMap<>();

  private LocalOrigin(Remote remote, Repository repository) throws IOException {
    this.remote = remote;
    this.repository = repository;
    for (Ref ref : repository.getRefDatabase().getRefs()) {
      if (ref.getObjectId() != null) {
        refs.put(ref.getName(), ref);
      }
    }
  }

  static LocalOrigin open(Remote remote, Path ourFolder) throws IOException {
    File folder = spellable(remote, ourFolder);
    FileRepositoryBuilder builder = Repositories.builder().setMustExist(true);
    if (new File(folder, ".git").exists()) {
      builder.setWorkTree(folder);
    } else if (new File(folder, "HEAD").isFile()) {
      builder.setGitDir(folder);
    } else {
      throw unknown(remote, null);
    }
    Repository repository;
    try {
      repository = builder.build();
    } catch (IOException | IllegalArgumentException e) {
      throw unknown(remote, e);
    }
    String format = repository.getConfig().getString("extensions", null, "objectformat");
    if (format != null && !format.equals("sha1")) {
      repository.close();
      throw new RunFailure(
          "unsupported_repository", remote + " does not name its objects by SHA-1.");
    }
    return new LocalOrigin(remote, repository);
  }

  @Override
  public Repository objects() {
    return repository;
  }

  @Override
  public Map<String, Ref> refs() {
    return refs;
  }

  @Override
  public void fetch(Collection<Ref> wanted) {}

  @Override
  public boolean offers(ObjectId commit, Collection<Ref> tips) throws IOException {
    return repository.getObjectDatabase().has(commit);
  }

  @Override
  public boolean createBranch(String ref, ObjectId commit) throws IOException {
    if (!repository.isBare() && ref.equals(repository.getFullBranch())) {
      throw new RunFailure("push_refused", ref + " is checked out in " + remote + ".");
    }
    if (repository.getRefDatabase().isNameConflicting(ref)) {
      throw new RunFailure(
          "push_refused", "Another branch of " + remote + " stands in the way of " + ref + ".");
    }
    RefUpdate update = repository.updateRef(ref);
    update.setExpectedOldObjectId(ObjectId.zeroId());
    update.setNewObjectId(commit);
    update.setRefLogMessage("cordon: delivered", false);
    RefUpdate.Result result = update.update();
    if (result != RefUpdate.Result.NEW && repository.exactRef(ref) == null) {
      throw new IOException("could not make " + ref + " in " + remote + ": " + result);
    }
    return result == RefUpdate.Result.NEW;
  }

  @Override
  public boolean advanceBranch(String ref, ObjectId from, ObjectId to) {
    throw new RunFailure("push_refused", "Cordon moves no branch of a local repository.");
  }

  @Override
  public boolean deleteBranch(String ref, ObjectId commit) throws IOException {
    if (ref.equals(repository.getFullBranch())
        || new File(repository.getCommonDirectory(), "worktrees").exists()) {
      throw new RunFailure(
          "push_refused", ref + " may be checked out in " + remote + "; delete it with git.");
    }
    RefUpdate update = repository.updateRef(ref);
    update.setExpectedOldObjectId(commit);
    update.setForceUpdate(true);
    return update.delete() == RefUpdate.Result.FORCED;
  }

  @Override
  public void close() {
    repository.close();
  }

  /** JGit names files by strings, so a path that the locale cannot spell is reached by a link. */
  private static File spellable(Remote remote, Path ourFolder) throws IOException {
    Path path = RawPaths.ofText(remote.location());
    if (path.toString().equals(remote.location()) || !Files.isDirectory(path)) {
      return path.toFile();
    }
    Path link = Disk.privateFolder(ourFolder).resolve("link");
    Files.deleteIfExists(link);
    return Files.createSymbolicLink(link, path).toFile();
  }

  private static RunFailure unknown(Remote remote, @Nullable Exception cause) {
    return new RunFailure(
        "unknown_repository",
        "There is no git repository at " + remote + ". Name the repository's top folder.",
        cause);
  }
}
