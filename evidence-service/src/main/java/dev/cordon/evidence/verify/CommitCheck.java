package dev.cordon.evidence.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.Trees;
import dev.cordon.schemas.avro.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.errors.AmbiguousObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/**
 * Compares a commit in the user's repository with an approved change. It only reads the repository.
 */
public final class CommitCheck implements AutoCloseable {
  /** What the commit is. */
  public enum Verdict {
    approved_tree,
    same_patch,
    altered,
    not_approved
  }

  /**
   * The answer.
   *
   * @param base the commit that its change was measured from, if one was needed and there is one
   * @param paths the first of those that are not as approved
   */
  public record Result(
      Verdict verdict, String commit, Optional<String> base, String reason, List<String> paths) {}

  private static final int LISTED_PATHS = 20;

  private final Path folder;
  private final Repository repository;
  private final RevWalk walk;
  private final String commitName;
  private final Optional<String> targetName;

  CommitCheck(Path folder, String commit, Optional<String> target) throws IOException {
    this.folder = folder;
    this.commitName = commit;
    this.targetName = target;
    FileRepositoryBuilder builder =
        Repositories.builder().findGitDir(folder.toAbsolutePath().toFile());
    if (!Files.isDirectory(folder) || builder.getGitDir() == null) {
      throw problem("it is not in a git repository");
    }
    repository = builder.setMustExist(true).build();
    walk = new RevWalk(repository);
  }

  Result notApproved(RunState state) throws IOException {
    return new Result(
        Verdict.not_approved,
        resolve(commitName).name(),
        Optional.empty(),
        "the run ended as " + state + ", with no approved change",
        List.of());
  }

  Result against(ChangePack approved, String tree) throws IOException {
    RevCommit commit = resolve(commitName);
    boolean isTheTree = commit.getTree().name().equals(tree);
    if (isTheTree && targetName.isEmpty()) {
      return new Result(
          Verdict.approved_tree,
          commit.name(),
          Optional.empty(),
          "it is the approved tree",
          List.of());
    }
    try {
      Optional<ObjectId> base =
          targetName.isPresent() ? mergeBase(commit, resolve(targetName.get())) : parentOf(commit);
      ObjectId before = Trees.of(walk.getObjectReader(), base);
      Set<GitPath> wrong = differences(before, commit.getTree());
      boolean isEmpty = wrong.isEmpty();
      Rebase rebase = new Rebase(approved.reader(), walk.getObjectReader());
      for (TreeDiff.Difference difference :
          isEmpty ? List.<TreeDiff.Difference>of() : approved.diff().differences()) {
        GitPath path = difference.path();
        if (rebase.gives(difference, before, commit.getTree())) {
          wrong.remove(path);
        } else {
          wrong.add(path);
        }
      }
      Optional<String> from = base.map(ObjectId::name);
      if (isTheTree && wrong.isEmpty()) {
        return new Result(
            Verdict.approved_tree, commit.name(), from, "it is the approved tree", List.of());
      }
      if (!isEmpty && wrong.isEmpty()) {
        return new Result(
            Verdict.same_patch,
            commit.name(),
            from,
            "it is the approved patch on another base",
            List.of());
      }
      return new Result(
          Verdict.altered,
          commit.name(),
          from,
          isEmpty
              ? "it changes nothing"
              : "it differs from the approved change in "
                  + wrong.size()
                  + (wrong.size() == 1 ? " path" : " paths"),
          wrong.stream().map(GitPath::toString).sorted().limit(LISTED_PATHS).toList());
    } catch (MissingObjectException e) {
      throw lacksHistory();
    }
  }

  @Override
  public void close() {
    walk.close();
    repository.close();
  }

  private RevCommit resolve(String name) throws IOException {
    try {
      ObjectId id = repository.resolve(name);
      if (id != null) {
        return walk.parseCommit(id);
      }
    } catch (RevisionSyntaxException
        | AmbiguousObjectException
        | MissingObjectException
        | IncorrectObjectTypeException e) {
      // Each of these means that the name is no commit here.
    }
    throw problem("it has no commit " + InputError.quote(name) + "; fetch it first");
  }

  /**
   * A shallow clone hides the parents of its oldest commits, so they are read from the commit's own
   * text.
   */
  private Optional<ObjectId> parentOf(RevCommit commit) {
    byte[] raw = commit.getRawBuffer();
    int afterTree = "tree \n".length() + 40;
    return new String(raw, afterTree, 7, US_ASCII).equals("parent ")
        ? Optional.of(ObjectId.fromString(raw, afterTree + 7))
        : Optional.empty();
  }

  /** With several, a merge would bring in more than the difference from any one of them. */
  private Optional<ObjectId> mergeBase(RevCommit commit, RevCommit target) throws IOException {
    walk.setRevFilter(RevFilter.MERGE_BASE);
    walk.markStart(commit);
    walk.markStart(target);
    RevCommit base = walk.next();
    if (base == null) {
      throw lacksHistory();
    }
    if (walk.next() != null) {
      throw problem("the two commits have more than one merge base; rebase the branch");
    }
    return Optional.of(base.copy());
  }

  private Set<GitPath> differences(ObjectId before, ObjectId after) throws IOException {
    Set<GitPath> paths = new HashSet<>();
    ObjectReader reader = walk.getObjectReader();
    try (TreeWalk trees = new TreeWalk(reader)) {
      for (ObjectId tree : List.of(before, after)) {
        trees.addTree(
            tree.equals(Trees.EMPTY)
                ? new CanonicalTreeParser()
                : new CanonicalTreeParser(null, reader, tree));
      }
      trees.setRecursive(true);
      trees.setFilter(TreeFilter.ANY_DIFF);
      while (trees.next()) {
        paths.add(new GitPath(new String(trees.getRawPath(), ISO_8859_1)));
      }
    }
    return paths;
  }

  private InputError lacksHistory() {
    return problem(
        "it lacks the history before "
            + InputError.quote(commitName)
            + "; fetch it whole, as with git fetch --unshallow");
  }

  private InputError problem(String what) {
    return new InputError(folder.toString(), 1, what);
  }
}
