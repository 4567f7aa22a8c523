package dev.cordon.review.delivery;

import dev.cordon.platform.run.Approval;
import dev.cordon.platform.run.Run;
import dev.cordon.review.push.Push;
import dev.cordon.schemas.avro.WorkspaceReady;

/** The push that delivers a run's approved change. */
final class Pushes {
  private Pushes() {}

  /** All of it comes from the log, so a second try makes the very same commit. */
  static Push of(Run run, String branch) {
    return new Push(
        run.task().getRepo().orElseThrow(),
        run.baseCommit(),
        run.workspace().flatMap(WorkspaceReady::getBaseRef),
        branch,
        run.round().change().orElseThrow().getTree(),
        run.round().capture().orElseThrow().getPack(),
        CommitMessage.of(run),
        run.review().flatMap(Approval::settlement).orElseThrow().at(),
        run.round().capture().orElseThrow().getLfsObjects());
  }
}
