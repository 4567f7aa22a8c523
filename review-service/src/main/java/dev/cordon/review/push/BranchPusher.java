package dev.cordon.review.push;

import static org.eclipse.jgit.lib.Constants.OBJ_COMMIT;
import static org.eclipse.jgit.lib.Constants.OBJ_TREE;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.git.lfs.LfsTransfers;
import dev.cordon.platform.git.remote.Origin;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Makes a branch of one commit, whose tree is the approved one and whose parent comes from the
 * repository itself. It only ever creates a branch, so it cannot overwrite anyone's commits.
 */
public final class BranchPusher {
  private final Blobs blobs;
  private final Path scratch;
  private final Origins origins;
  private final LfsTransfers lfs;

  /** A pusher that holds no credential. */
  public BranchPusher(Blobs blobs, Path stateFolder) {
    this(blobs, stateFolder, Transports.ANONYMOUS);
  }

  public BranchPusher(Blobs blobs, Path stateFolder, Transports transports) {
    this.blobs = blobs;
    this.scratch = stateFolder.resolve("scratch");
    this.origins = new Origins(stateFolder.resolve("mirrors"), transports);
    this.lfs = new LfsTransfers(origins, transports);
  }

  /**
   * Delivers a change, unless that is done already.
   *
   * @return the commit's id
   * @throws RunFailure {@code branch_exists}, {@code base_gone}, {@code push_refused}, {@code
   *     invalid_change}, or a cause for a repository that cannot be reached
   */
  public String push(Push push) throws IOException {
    Remote remote = Remote.parse(push.repo());
    String ref = Constants.R_HEADS + push.branch();
    if (!Repository.isValidRefName(ref)) {
      throw new RunFailure("push_refused", push.branch() + " is not a valid name for a branch.");
    }
    try (ChangePack change =
        ChangePack.open(blobs, push.pack(), push.baseCommit(), push.tree(), scratch)) {
      byte[] commit = commitOf(push);
      ObjectId id = new ObjectInserter.Formatter().idFor(OBJ_COMMIT, commit);
      Origins.Work<Boolean> deliver =
          (origin, folder) -> {
            Ref existing = origin.refs().get(ref);
            if (existing != null) {
              requireDelivered(origin, existing, id, push);
              return true;
            }
            requireBase(origin, push, remote);
            lfs.upload(remote, lfsObjects(change, push), blobs, Cancellation.ON_INTERRUPT);
            store(change, commit, origin.objects());
            return origin.createBranch(ref, id);
          };
      if (!origins.with(
          remote, push.baseRef().stream().toList(), Cancellation.ON_INTERRUPT, deliver)) {
        throw new IOException(push.branch() + " appeared during the push; it needs another look");
      }
      return id.name();
    }
  }

  private static byte[] commitOf(Push push) throws IOException {
    PersonIdent cordon = new PersonIdent("Cordon", "cordon@localhost", push.time(), ZoneOffset.UTC);
    CommitBuilder commit = new CommitBuilder();
    commit.setTreeId(ObjectId.fromString(push.tree()));
    push.baseCommit().map(ObjectId::fromString).ifPresent(commit::setParentId);
    commit.setAuthor(cordon);
    commit.setCommitter(cordon);
    commit.setMessage(push.message().replace("\0", "").strip() + "\n");
    return commit.build();
  }

  /** An earlier attempt may have made the branch, and someone may have built on it since. */
  private static void requireDelivered(Origin origin, Ref branch, ObjectId commit, Push push)
      throws IOException {
    if (commit.equals(branch.getObjectId())) {
      return;
    }
    origin.fetch(List.of(branch));
    try (RevWalk walk = new RevWalk(origin.objects())) {
      if (!origin.objects().getObjectDatabase().has(commit)
          || !walk.isMergedInto(walk.parseCommit(commit), walk.parseCommit(branch.getObjectId()))) {
        throw new RunFailure(
            "branch_exists",
            "The branch "
                + push.branch()
                + " already holds other commits, and was left as it is. Apply the run's patch"
                + " instead, or run the task under another id.");
      }
    }
  }

  /** Pushing a base that was force-pushed away would publish it again. */
  private static void requireBase(Origin origin, Push push, Remote remote) throws IOException {
    if (push.baseCommit().isEmpty()) {
      return;
    }
    ObjectId base = ObjectId.fromString(push.baseCommit().get());
    List<Ref> named = push.baseRef().map(origin.refs()::get).stream().toList();
    if (!origin.offers(base, named) && !origin.offers(base, origin.refs().values())) {
      throw new RunFailure(
          "base_gone",
          "The base commit "
              + base.name()
              + " is no longer in "
              + remote
              + ". Apply the run's patch to a newer commit, or run the task again.");
    }
  }

  /** An object leaves only if it was captured and the approved tree points to it. */
  private static List<LfsPointer> lfsObjects(ChangePack change, Push push) throws IOException {
    Set<LfsPointer> objects = new LinkedHashSet<>();
    if (!push.lfsObjects().isEmpty()) {
      for (TreeDiff.Difference difference : change.diff().differences()) {
        LfsPointer.in(change.reader(), difference.after())
            .filter(object -> push.lfsObjects().contains(object.blob()))
            .ifPresent(objects::add);
      }
    }
    return List.copyOf(objects);
  }

  private static void store(ChangePack change, byte[] commit, Repository into) throws IOException {
    try (ObjectInserter inserter = Repositories.packInserter(into)) {
      for (ObjectId id : change.diff().newObjects()) {
        ObjectLoader object = change.reader().open(id);
        try (InputStream in = object.openStream()) {
          inserter.insert(object.getType(), object.getSize(), in);
        }
      }
      inserter.insert(OBJ_TREE, new byte[0]);
      inserter.insert(OBJ_COMMIT, commit);
      inserter.flush();
    }
  }
}
