package dev.cordon.workspace.history;

import static org.eclipse.jgit.lib.Constants.OBJ_COMMIT;

import dev.cordon.platform.git.remote.Origin;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** Finds the commit that a task's {@code ref} means now, and fetches it. */
public final class RefResolver {
  /** In git's order: a tag wins over a branch of the same name, and a name over a short id. */
  private static final List<String> PREFIXES =
      List.of("", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/", "refs/remotes/origin/");

  private static final Pattern COMMIT = Pattern.compile("[0-9a-fA-F]{4,40}");

  private RefResolver() {}

  /** The refs, other than branches and tags, that {@code ref} could mean. */
  public static List<String> moreRefs(String ref) {
    String full = ref.startsWith("refs/") ? ref : "refs/" + ref;
    return ref.contains("/") && Repository.isValidRefName(full) ? List.of(full) : List.of();
  }

  /**
   * Resolves a ref as git would.
   *
   * @param ref a branch, tag, other ref, full or short commit id, or {@code HEAD}
   * @throws RunFailure {@code unknown_ref} or {@code ambiguous_ref}
   */
  public static Base resolve(Origin origin, Remote remote, String ref) throws IOException {
    for (String prefix : PREFIXES) {
      Ref found = origin.refs().get(prefix + ref);
      if (found != null) {
        origin.fetch(List.of(found));
        Optional<ObjectId> commit = commitOf(origin, found.getObjectId());
        if (commit.isEmpty()) {
          throw new RunFailure("unknown_ref", "'" + ref + "' in " + remote + " is not a commit.");
        }
        String name = found.getLeaf().getName();
        return new Base(commit, Optional.of(name).filter(full -> full.startsWith("refs/")));
      }
    }
    if (ref.equals(Constants.HEAD) && branches(origin).isEmpty()) {
      return Base.NONE;
    }
    List<ObjectId> commits = COMMIT.matcher(ref).matches() ? startingWith(origin, ref) : List.of();
    if (commits.size() > 1) {
      throw new RunFailure(
          "ambiguous_ref",
          "Several commits of " + remote + " start with " + ref + ". Give more of the id.");
    }
    if (commits.isEmpty()) {
      List<String> some = branches(origin);
      throw new RunFailure(
          "unknown_ref",
          "%s has no branch, tag or commit '%s'.%s"
              .formatted(
                  remote,
                  ref,
                  some.isEmpty() ? "" : " Its branches include " + String.join(", ", some) + "."));
    }
    return new Base(Optional.of(commits.get(0)), Optional.empty());
  }

  private static List<ObjectId> startingWith(Origin origin, String digits) throws IOException {
    Collection<Ref> tips = origin.refs().values();
    origin.fetch(tips);
    List<ObjectId> commits = new ArrayList<>();
    try (ObjectReader reader = origin.objects().newObjectReader()) {
      for (ObjectId id : reader.resolve(AbbreviatedObjectId.fromString(digits))) {
        if (reader.has(id) && reader.open(id).getType() == OBJ_COMMIT && origin.offers(id, tips)) {
          commits.add(id);
        }
      }
    }
    return commits;
  }

  private static Optional<ObjectId> commitOf(Origin origin, ObjectId id) throws IOException {
    try (RevWalk walk = new RevWalk(origin.objects())) {
      return walk.peel(walk.parseAny(id)) instanceof RevCommit commit
          ? Optional.of(commit.copy())
          : Optional.empty();
    }
  }

  private static List<String> branches(Origin origin) {
    return origin.refs().keySet().stream()
        .filter(name -> name.startsWith(Constants.R_HEADS))
        .map(Repository::shortenRefName)
        .sorted()
        .limit(5)
        .toList();
  }
}
