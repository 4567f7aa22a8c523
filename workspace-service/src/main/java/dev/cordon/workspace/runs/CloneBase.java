package dev.cordon.workspace.runs;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.node.ClonedLockfiles;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.run.Clone;
import dev.cordon.schemas.run.Run;
import dev.cordon.workspace.checkout.Checkout;
import dev.cordon.workspace.checkout.Order;
import dev.cordon.workspace.checkout.Sources;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.history.Base;
import dev.cordon.workspace.history.Histories;
import dev.cordon.workspace.rules.PathSet;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Fetches the base of a clone that was made in the sandbox. Of the clone it takes a URL, a ref and
 * a commit's id, all from the log; it reads nothing in the clone's {@code .git}.
 */
record CloneBase(NodeDisk disk, Sources sources, Cancellation cancellation) {
  /**
   * Fetches an admitted clone's commit.
   *
   * @throws RunFailure if the repository cannot be had, or the commit is not in its ref's history
   */
  CloneAdopted adopt(Run run, Clone clone) throws IOException {
    CloneProposed proposal = clone.proposal();
    RunFolder folder = RunFolder.ofClone(disk, run.id(), proposal.getCommit(), clone.folder());
    try (Folder root = Folder.theirs(folder.root())) {
      if (folder.enter(root, unused -> true).isEmpty()) {
        throw new RunFailure("unknown_folder", "it is no folder, or is reached through a link");
      }
    }
    Remote remote = Remote.parse(clone.admission().orElseThrow().getRepo());
    if (proposal.getDeliver() != DeliveryKind.patch) {
      Histories.requireRepository(remote);
    }
    String ref = proposal.getRef().orElse(Constants.HEAD);
    Optional<ObjectId> commit = proposal.getCommit().map(ObjectId::fromString);
    Warnings warnings = new Warnings();
    try {
      Base tip = draft(run, Optional.of(remote), ref, warnings);
      if (!tip.commit().equals(commit)) {
        if (commit.isEmpty() || !leadsTo(run, commit.get(), tip)) {
          throw new RunFailure(
              "base_gone",
              "%s in %s does not hold what the sandbox cloned: %s"
                  .formatted(ref, remote, proposal.getCommit().orElse("no commit")));
        }
        warnings = new Warnings();
        draft(run, Optional.of(remote), commit.get().name(), warnings);
      }
      keep(folder);
      keepLockfiles(run);
      return new CloneAdopted(clone.number(), tip.ref().orElse(null), warnings.toList());
    } finally {
      Removal.remove(disk.cloneDraft(run.id()));
    }
  }

  /** Fetches an adopted base again, if the run has gone back to a snapshot from before it. */
  void ensure(Run run) throws IOException {
    RunFolder folder = RunFolder.of(disk, run);
    if (Files.isDirectory(folder.base())) {
      return;
    }
    try {
      Optional<Remote> remote =
          run.baseCommit().flatMap(unused -> run.task().getRepo()).map(Remote::parse);
      draft(run, remote, run.baseCommit().orElse(Constants.HEAD), new Warnings());
      keep(folder);
    } finally {
      Removal.remove(disk.cloneDraft(run.id()));
    }
  }

  /** The files are written to learn how an untouched one looks on a disk, and for the lockfiles. */
  private Base draft(Run run, Optional<Remote> remote, String ref, Warnings warnings)
      throws IOException {
    Path draft = disk.cloneDraft(run.id());
    Removal.remove(draft);
    Path base = Disk.privateFolder(draft.resolve("base"));
    Checkout checkout =
        new Checkout(
            sources,
            run.terms().getWorkspace().getSubmodules(),
            base.resolve("store"),
            warnings,
            cancellation);
    Base found =
        checkout.of(
            new Order(
                remote,
                ref,
                draft.resolve("files"),
                GitPath.ROOT,
                Optional.empty(),
                PathSet.NONE,
                false));
    Baseline.save(base.resolve("baseline"), checkout.marks());
    return found;
  }

  private boolean leadsTo(Run run, ObjectId commit, Base tip) throws IOException {
    try (Repository store = Repositories.bare(disk.cloneDraft(run.id()).resolve("base/store"));
        RevWalk walk = new RevWalk(store)) {
      return tip.commit().isPresent()
          && store.getObjectDatabase().has(commit)
          && walk.parseAny(commit) instanceof RevCommit earlier
          && walk.isMergedInto(earlier, walk.parseCommit(tip.commit().get()));
    }
  }

  private void keepLockfiles(Run run) throws IOException {
    Path taken = ClonedLockfiles.takeFrom(disk.cloneDraft(run.id()).resolve("files"));
    Path place = new ClonedLockfiles(disk, run.id()).folder();
    Removal.remove(place);
    Files.move(taken, place, StandardCopyOption.ATOMIC_MOVE);
  }

  private void keep(RunFolder folder) throws IOException {
    if (!Files.isDirectory(folder.base())) {
      Files.move(
          disk.cloneDraft(folder.id()).resolve("base"),
          folder.base(),
          StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
