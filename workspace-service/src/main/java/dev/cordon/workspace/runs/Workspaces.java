package dev.cordon.workspace.runs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.secret.HeldSecrets;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Clone;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.artifact.ArtifactCollector;
import dev.cordon.workspace.checkout.Sources;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.history.OwnFiles;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.HeldBack;
import dev.cordon.workspace.tree.TreeBuilder;
import dev.cordon.workspace.tree.TreeStore;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * The workspaces of one node. Every step can be repeated after a crash at any point. One run's
 * steps must not overlap; different runs' may.
 */
public final class Workspaces {
  private final NodeDisk disk;
  private final Blobs blobs;
  private final Sources sources;

  /** Workspaces on {@code disk}. No task is given the files under {@code home}. */
  public Workspaces(Path home, NodeDisk disk, Blobs blobs, Transports transports) {
    this.disk = disk;
    this.blobs = blobs;
    this.sources = Sources.of(disk.mirrors(), transports, new OwnFiles(home, disk.root()));
  }

  /**
   * Makes a clean checkout at a pinned base, unless that is done already.
   *
   * @throws RunFailure when the repository or the ref cannot be had
   * @throws CancellationException when cancelled, once nothing is writing any more
   */
  public WorkspaceReady prepare(Plan plan, Cancellation cancellation) throws IOException {
    return prepare(plan, Optional.empty(), cancellation);
  }

  /** The same, for a run that may be a clean room. */
  public WorkspaceReady prepare(Plan plan, Optional<Validated> validates, Cancellation cancellation)
      throws IOException {
    RunFolder folder = new RunFolder(disk, plan.id());
    Optional<WorkspaceReady> done = PreparedFile.load(folder.prepared());
    if (done.isPresent()) {
      return done.get();
    }
    remove(plan.id());
    Disk.privateFolder(folder.root());
    WorkspaceReady ready = new Preparation(plan, folder, sources, cancellation).run();
    if (validates.isPresent()) {
      new CleanRoom(folder, blobs, cancellation).furnish(validates.get(), ready);
    }
    PreparedFile.save(folder.prepared(), ready);
    return ready;
  }

  /**
   * Captures the change from the base to the files as they are, and the artifacts. Nothing may be
   * writing to the workspace. It is left as it was, so a later round can go on from it.
   *
   * @throws RunFailure {@code workspace_lost} or {@code change_too_large}
   */
  public ChangeCaptured capture(Plan plan, Cancellation cancellation) throws IOException {
    RunFolder folder = new RunFolder(disk, plan.id());
    Optional<WorkspaceReady> ready = PreparedFile.load(folder.prepared());
    if (ready.isEmpty() || !Files.isDirectory(folder.project(), NOFOLLOW_LINKS)) {
      throw lost();
    }
    return capture(plan, folder, ready.get().getBaseCommit(), cancellation);
  }

  /**
   * The same for a run, whose checkout may be a clone, with what was written after its checks
   * began.
   */
  public ChangeCaptured capture(Run run, Plan plan, Cancellation cancellation) throws IOException {
    ChangeCaptured captured;
    if (run.cloneFolder().isEmpty()) {
      captured = capture(plan, cancellation);
    } else if (Files.exists(new RunFolder(disk, run.id()).prepared())) {
      new CloneBase(disk, sources, cancellation).ensure(run);
      captured = capture(plan, RunFolder.of(disk, run), run.baseCommit(), cancellation);
    } else {
      throw lost();
    }
    return ChangeCaptured.newBuilder(captured)
        .setWrittenLate(new LateWrites(disk).of(run, captured.getTree()))
        .build();
  }

  /**
   * Fetches the base of a clone that the policy service has admitted.
   *
   * @throws RunFailure when it cannot be had
   */
  public CloneAdopted adopt(Run run, Clone clone, Cancellation cancellation) throws IOException {
    return new CloneBase(disk, sources, cancellation).adopt(run, clone);
  }

  private ChangeCaptured capture(
      Plan plan, RunFolder folder, Optional<String> commit, Cancellation cancellation)
      throws IOException {
    Optional<ObjectId> base = commit.map(ObjectId::fromString);
    Warnings warnings = new Warnings(new HeldBack(new HeldSecrets(disk, plan.id()).masker()));
    LfsBlobs lfs = new LfsBlobs(blobs);
    ArtifactCollector artifacts =
        new ArtifactCollector(plan.artifacts(), blobs, warnings, cancellation);
    try (Repository store = Repositories.bare(folder.store());
        ObjectReader reader = store.newObjectReader();
        ObjectInserter inserter = Repositories.packInserter(store);
        Folder root = Folder.ours(folder.root())) {
      TreeBuilder builder =
          new TreeBuilder(
              new TreeStore(reader, inserter, lfs),
              plan.selection(),
              Baseline.load(folder.baseline()),
              warnings,
              cancellation);
      ObjectId baseTree = Trees.of(reader, base);
      Optional<ObjectId> built = folder.enter(root, files -> builder.build(files, baseTree));
      if (built.isEmpty()) {
        warnings.add(
            "The clone's folder was moved, removed or made a link, so there is no change.");
      }
      ObjectId tree = built.orElse(baseTree);
      inserter.flush();
      return ChangeCaptured.newBuilder()
          .setTree(tree.name())
          .setPack(blobs.put(out -> ChangePack.write(reader, base, tree, out)))
          .setArtifacts(folder.enter(root, artifacts::collect).orElse(List.of()))
          .setLeftOut(artifacts.leftOut().orElse(null))
          .setLfsObjects(lfs.stored())
          .setHeldBack(warnings.heldBack().notes())
          .setWarnings(warnings.toList())
          .build();
    }
  }

  private static RunFailure lost() {
    return new RunFailure("workspace_lost", "The run's checkout is no longer on its node.");
  }

  /** Removes all that the node holds for a run. */
  public void remove(RunId id) throws IOException {
    // First, so that what a crash leaves is never taken for a whole checkout.
    Files.deleteIfExists(new RunFolder(disk, id).prepared());
    Removal.remove(disk.egress(id));
    Removal.remove(disk.run(id));
  }

  public NodeDisk disk() {
    return disk;
  }
}
