package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.Repositories;
import dev.cordon.workspace.history.Base;
import dev.cordon.workspace.history.HiddenHistory;
import dev.cordon.workspace.history.Packs;
import dev.cordon.workspace.history.Tags;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;

/**
 * The history that the agent gets: the base's, or that history without the hidden paths.
 *
 * @param base the commit that the agent sees as its start
 * @param rewritten whether that is another commit than the real base
 * @param cuts the commits at which a shallow history stops
 */
record SharedHistory(
    Repository store, Path storeFolder, Base base, boolean rewritten, Set<ObjectId> cuts) {
  static SharedHistory of(
      Repository store, Path storeFolder, Base real, Order order, Cancellation cancellation)
      throws IOException {
    if (real.commit().isPresent() && order.hidden().mayNameUnder(order.top())) {
      ObjectId head = real.commit().get();
      ObjectId shown = HiddenHistory.of(store, head, order.top(), order.hidden(), cancellation);
      if (!shown.equals(head)) {
        return new SharedHistory(
            store, storeFolder, new Base(Optional.of(shown), real.ref()), true, Set.of());
      }
    }
    return new SharedHistory(
        store, storeFolder, real, false, store.getObjectDatabase().getShallowCommits());
  }

  void giveTo(GitFolder git, Optional<String> branch, Cancellation cancellation)
      throws IOException {
    if (rewritten) {
      Packs.write(store, Set.of(base.commit().orElseThrow()), Set.of(), git.packs(), cancellation);
    } else {
      Packs.copy(Repositories.packFolder(storeFolder), git.packs(), cancellation);
    }
    git.cutAt(cuts);
    git.setRefs(branch, base, rewritten ? "" : Tags.of(storeFolder));
  }
}
