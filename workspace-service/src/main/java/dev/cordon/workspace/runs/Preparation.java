package dev.cordon.workspace.runs;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Remote;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.Trees;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.workspace.checkout.FileCheckout;
import dev.cordon.workspace.checkout.GitFolder;
import dev.cordon.workspace.checkout.Planned;
import dev.cordon.workspace.checkout.Written;
import dev.cordon.workspace.history.Base;
import dev.cordon.workspace.history.Histories;
import dev.cordon.workspace.history.Packs;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/** One attempt to make a run's checkout, in a folder that holds nothing yet. */
final class Preparation {
  private final Plan plan;
  private final RunFolder folder;
  private final Histories histories;
  private final Cancellation cancellation;
  private final Warnings warnings = new Warnings();

  Preparation(Plan plan, RunFolder folder, Histories histories, Cancellation cancellation) {
    this.plan = plan;
    this.folder = folder;
    this.histories = histories;
    this.cancellation = cancellation;
  }

  WorkspaceReady run() throws IOException {
    Base base =
        plan.repo().isEmpty()
            ? Base.NONE
            : histories.bring(
                Remote.parse(plan.repo().get()),
                plan.ref(),
                folder.store(),
                warnings,
                cancellation);
    Files.createDirectories(folder.project());
    Map<GitPath, Baseline.Mark> marks = new HashMap<>();
    for (Written file : checkOut(base)) {
      marks.put(file.path(), Baseline.Mark.of(file.stat(), file.onDisk()));
    }
    Baseline.save(folder.baseline(), marks);
    return WorkspaceReady.newBuilder()
        .setBaseCommit(base.commit().map(ObjectId::name).orElse(null))
        .setBaseRef(base.ref().orElse(null))
        .setBranch(plan.id().branch())
        .setWarnings(warnings.toList())
        .build();
  }

  private List<Written> checkOut(Base base) throws IOException {
    GitFolder git = GitFolder.create(folder.project());
    try (Repository store = Repositories.bare(folder.store());
        ObjectReader reader = store.newObjectReader()) {
      git.startBranch(plan.id().branch(), base.commit());
      git.cutAt(store.getObjectDatabase().getShallowCommits());
      return git.fill(
          new FileCheckout(store, folder.project(), cancellation),
          Planned.in(reader, Trees.of(reader, base.commit()), cancellation),
          packs -> Packs.copy(Repositories.packFolder(folder.store()), packs, cancellation));
    }
  }
}
