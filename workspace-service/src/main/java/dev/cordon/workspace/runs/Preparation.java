package dev.cordon.workspace.runs;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.TaskReference;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.SandboxPath;
import dev.cordon.workspace.checkout.Checkout;
import dev.cordon.workspace.checkout.Order;
import dev.cordon.workspace.checkout.Sources;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.history.Base;
import dev.cordon.workspace.rules.PathSet;
import dev.cordon.workspace.tree.Baseline;
import dev.cordon.workspace.tree.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** One attempt to make a run's checkout and references, in a folder that holds nothing yet. */
final class Preparation {
  private final Plan plan;
  private final RunFolder folder;
  private final Sources sources;
  private final Cancellation cancellation;
  private final Warnings warnings = new Warnings();

  Preparation(Plan plan, RunFolder folder, Sources sources, Cancellation cancellation) {
    this.plan = plan;
    this.folder = folder;
    this.sources = sources;
    this.cancellation = cancellation;
  }

  WorkspaceReady run() throws IOException {
    Checkout checkout =
        new Checkout(sources, plan.submodules(), folder.store(), warnings, cancellation);
    Base base =
        checkout.of(
            new Order(
                plan.repo().map(Remote::parse),
                plan.ref(),
                folder.project(),
                GitPath.ROOT,
                Optional.of(plan.id().branch()),
                PathSet.of(plan.hidden()),
                plan.uncommitted()));
    Baseline.save(folder.baseline(), checkout.marks());
    return WorkspaceReady.newBuilder()
        .setBaseCommit(base.commit().map(ObjectId::name).orElse(null))
        .setBaseRef(base.ref().orElse(null))
        .setBranch(plan.id().branch())
        .setReferences(checkOutReferences())
        .setWarnings(warnings.toList())
        .build();
  }

  private Map<String, String> checkOutReferences() throws IOException {
    Map<String, String> commits = new TreeMap<>();
    List<SandboxPath> taken = new ArrayList<>(List.of(SandboxPath.PROJECT));
    for (TaskReference reference : plan.references()) {
      SandboxPath at = SandboxPath.of(reference.getAt());
      // Inside another checkout, a reference could be written through one of its links.
      if (!SandboxPath.WORKSPACE.contains(at)
          || taken.stream().anyMatch(other -> other.contains(at) || at.contains(other))) {
        throw new RunFailure("bad_reference", at + " is not a free folder under /workspace.");
      }
      taken.add(at);
      String inside = at.value().substring(SandboxPath.WORKSPACE.value().length() + 1);
      Order order =
          Order.reference(
              Remote.parse(reference.getRepo()),
              reference.getRef().orElse(Constants.HEAD),
              folder.workspace().resolve(RawPaths.ofText(inside)));
      Path store = folder.root().resolve("reference");
      new Checkout(sources, plan.submodules(), store, warnings, cancellation)
          .of(order)
          .commit()
          .ifPresent(commit -> commits.put(at.value(), commit.name()));
      Removal.remove(store);
    }
    return commits;
  }
}
