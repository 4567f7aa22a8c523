package dev.cordon.review.push;

import dev.cordon.platform.git.remote.Origin;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;

/**
 * Where a task asked to start, looked up in the repository itself. A node says which commit it
 * checked out. If it could name any, such as the head of a stranger's pull request, a delivery
 * would carry commits that no diff had shown.
 *
 * @param name a branch, tag, other ref or commit, or {@code HEAD}
 */
record Start(String name) {
  /** In git's order. */
  private static final List<String> PREFIXES =
      List.of("", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/", "refs/remotes/origin/");

  static Start of(Push push) {
    return new Start(push.startedAt().orElse(Constants.HEAD));
  }

  /** The ref, other than a branch or a tag, that the name could mean. */
  List<String> moreRefs() {
    String full = name.startsWith("refs/") ? name : "refs/" + name;
    return name.contains("/") && Repository.isValidRefName(full) ? List.of(full) : List.of();
  }

  /**
   * A branch that has been deleted since may have been merged, so the default one stands for it.
   */
  boolean leadsTo(ObjectId base, Origin origin) throws IOException {
    Optional<Ref> ref = refIn(origin);
    if (ref.isEmpty() && isCommit()) {
      return base.name().startsWith(name.toLowerCase(Locale.ROOT))
          && origin.offers(base, origin.refs().values());
    }
    return origin.offers(
        base,
        ref.or(() -> Optional.ofNullable(origin.refs().get(Constants.HEAD))).stream().toList());
  }

  /** The branch that the name means or meant; none for a tag, a commit or another ref. */
  Optional<String> branchIn(Origin origin) {
    String gone = name.startsWith("refs/") || isCommit() ? name : Constants.R_HEADS + name;
    return Optional.of(refIn(origin).map(ref -> ref.getLeaf().getName()).orElse(gone))
        .filter(full -> full.startsWith(Constants.R_HEADS))
        .map(Repository::shortenRefName);
  }

  private Optional<Ref> refIn(Origin origin) {
    return PREFIXES.stream()
        .flatMap(prefix -> Stream.ofNullable(origin.refs().get(prefix + name)))
        .findFirst();
  }

  private boolean isCommit() {
    return name.matches("[0-9a-fA-F]{4,40}");
  }
}
