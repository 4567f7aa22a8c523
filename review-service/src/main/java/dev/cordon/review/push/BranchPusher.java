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
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;

/**
 * Pushes one commit, whose tree is the approved one and whose parent comes from the repository
 * itself. It only creates a branch or moves one on from that parent, so it cannot overwrite
 * anyone's commits.
 */
public final class BranchPusher {
  private final Blobs blobs;
  private final Path scratch;
  private final Origins origins;
  private final LfsTransfers lfs;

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
   *     bad_change}, or a cause for a repository that cannot be reached
   */
  public String push(Push push) throws IOException {
    return deliver(push, false);
  }

  /**
   * Adds a change to the branch that it was made on, unless that is done already.
   *
   * @throws RunFailure as {@link #push}, or {@code branch_moved}
   */
  public String append(Push push) throws IOException {
    return deliver(push, true);
  }

  /** The id of the commit that a push makes. */
  public static String idOf(Push push) throws IOException {
    return new ObjectInserter.Formatter().idFor(OBJ_COMMIT, commitOf(push)).name();
  }

  /** How far a branch has gone on since the change's base. See {@link Drift#of}. */
  public Drift drift(Push push, String branch, List<String> paths) throws IOException {
    return origins.with(
        Remote.parse(push.repo()),
        List.of(),
        Cancellation.ON_INTERRUPT,
        (origin, folder) -> Drift.of(origin, push.baseCommit(), branch, paths));
  }

  /** The branch that the task named, by the repository's word and not by the node's. */
  public Optional<String> branchOfStart(Push push) throws IOException {
    Start start = Start.of(push);
    return push.startedAt().isEmpty()
        ? Optional.empty()
        : origins.with(
            Remote.parse(push.repo()),
            start.moreRefs(),
            Cancellation.ON_INTERRUPT,
            (origin, folder) -> start.branchIn(origin));
  }

  /** A server refuses the slower of two replicas that push the same commit at the same moment. */
  private String deliver(Push push, boolean appends) throws IOException {
    try {
      return attempt(push, appends);
    } catch (RunFailure e) {
      if (e.name().equals("push_refused") && isDelivered(push)) {
        return idOf(push);
      }
      throw e;
    }
  }

  private boolean isDelivered(Push push) throws IOException {
    ObjectId commit = ObjectId.fromString(idOf(push));
    return origins.with(
        Remote.parse(push.repo()),
        List.of(),
        Cancellation.ON_INTERRUPT,
        (origin, folder) -> {
          Ref branch = origin.refs().get(Constants.R_HEADS + push.branch());
          return branch != null && commit.equals(branch.getObjectId());
        });
  }

  private String attempt(Push push, boolean appends) throws IOException {
    Remote remote = Remote.parse(push.repo());
    String ref = Constants.R_HEADS + push.branch();
    if (!Repository.isValidRefName(ref)) {
      throw new RunFailure("push_refused", push.branch() + " is not a valid name for a branch.");
    }
    try (ChangePack change =
        ChangePack.open(blobs, push.pack(), push.baseCommit(), push.tree(), scratch)) {
      byte[] commit = commitOf(push);
      ObjectId id = ObjectId.fromString(idOf(push));
      ObjectId from =
          push.baseCommit()
              .filter(unused -> appends)
              .map(ObjectId::fromString)
              .orElse(ObjectId.zeroId());
      Origins.Work<Boolean> deliver =
          (origin, folder) -> {
            Ref existing = origin.refs().get(ref);
            if (!from.equals(existing == null ? ObjectId.zeroId() : existing.getObjectId())) {
              if (existing == null || !holds(origin, existing, id)) {
                throw appends ? moved(push) : taken(push);
              }
              return true;
            }
            requireBase(origin, push, remote);
            lfs.upload(remote, lfsObjects(change, push), blobs, Cancellation.ON_INTERRUPT);
            store(change, commit, origin.objects());
            return appends ? origin.advanceBranch(ref, from, id) : origin.createBranch(ref, id);
          };
      if (!origins.with(remote, Start.of(push).moreRefs(), Cancellation.ON_INTERRUPT, deliver)) {
        throw new IOException(push.branch() + " changed during the push; it needs another look");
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
  private static boolean holds(Origin origin, Ref branch, ObjectId commit) throws IOException {
    return commit.equals(branch.getObjectId()) || origin.offers(commit, List.of(branch));
  }

  private static RunFailure taken(Push push) {
    return new RunFailure(
        "branch_exists",
        "The branch "
            + push.branch()
            + " already holds other commits, and was left as it is. Apply the run's patch"
            + " instead, or run the task under another id.");
  }

  private static RunFailure moved(Push push) {
    return new RunFailure(
        "branch_moved",
        "Someone changed the branch "
            + push.branch()
            + " during the run, and it was left as it is. Ask again, or apply the run's patch.");
  }

  /** Any other base would bring commits that were force-pushed away, or that nobody asked for. */
  private static void requireBase(Origin origin, Push push, Remote remote) throws IOException {
    if (push.baseCommit().isEmpty()) {
      return;
    }
    ObjectId base = ObjectId.fromString(push.baseCommit().get());
    Start start = Start.of(push);
    if (!start.leadsTo(base, origin)) {
      throw new RunFailure(
          "base_gone",
          "The base commit "
              + base.name()
              + " is not in the history of "
              + start.name()
              + " in "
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
