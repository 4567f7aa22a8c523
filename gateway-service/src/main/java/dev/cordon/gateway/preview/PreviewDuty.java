package dev.cordon.gateway.preview;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Puts on the record the end of each preview whose time, work or review is over. */
public final class PreviewDuty implements Duty<PreviewClosed> {
  @Override
  public List<PreviewClosed> owed(Run run, Instant now) {
    return run.previews().open().stream()
        .filter(preview -> preview.closedFor().isEmpty())
        .flatMap(
            preview ->
                preview
                    .endedFor(run, now)
                    .map(why -> new PreviewClosed(preview.id(), why))
                    .stream())
        .toList();
  }

  @Override
  public void perform(Run run, PreviewClosed event, Proposer log)
      throws IOException, InterruptedException {
    log.propose(run, event);
  }
}
