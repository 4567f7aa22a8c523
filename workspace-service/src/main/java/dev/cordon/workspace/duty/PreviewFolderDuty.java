package dev.cordon.workspace.duty;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.PreviewCheckedOut;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewRemoved;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Preview.Stage;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.runs.PreviewFolders;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/**
 * Makes and removes the folders of reviews' previews. A failure closes the preview, not the run.
 */
public final class PreviewFolderDuty implements Duty<String> {
  private final PreviewFolders folders;
  private final Function<RunId, Optional<Run>> openRuns;

  public PreviewFolderDuty(PreviewFolders folders, Function<RunId, Optional<Run>> openRuns) {
    this.folders = folders;
    this.openRuns = openRuns;
  }

  /** Both steps are named by the preview's id alone, so a removal waits for a checkout. */
  @Override
  public List<String> owed(Run run, Instant now) {
    return run.previews().open().stream()
        .filter(
            each -> each.stage() == Stage.AWAITS_CHECKOUT || each.stage() == Stage.AWAITS_REMOVAL)
        .map(Preview::id)
        .toList();
  }

  @Override
  public void perform(Run run, String id, Proposer log) throws IOException, InterruptedException {
    Preview preview = run.previews().find(id).orElseThrow();
    if (preview.stage() == Stage.AWAITS_REMOVAL) {
      folders.remove(run, preview);
      log.propose(run, new PreviewRemoved(id));
      return;
    }
    Thread worker = Thread.currentThread();
    Cancellation unwanted = () -> worker.isInterrupted() || !awaitsCheckout(run.id(), id);
    SpecificRecord result = new PreviewCheckedOut(id);
    try {
      folders.checkOut(run, preview, unwanted);
    } catch (IOException | RunFailure | CancellationException e) {
      if (unwanted.requested()) {
        return;
      }
      result =
          new PreviewClosed(
              id,
              "the tree could not be checked out: "
                  + Excerpt.of(String.valueOf(e.getMessage()), 2000));
    }
    log.propose(run, result);
  }

  private boolean awaitsCheckout(RunId run, String id) {
    return openRuns
        .apply(run)
        .flatMap(now -> now.previews().find(id))
        .filter(preview -> preview.stage() == Stage.AWAITS_CHECKOUT)
        .isPresent();
  }
}
