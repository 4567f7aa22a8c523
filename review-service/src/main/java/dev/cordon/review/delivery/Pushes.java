package dev.cordon.review.delivery;

import dev.cordon.platform.task.StartingRef;
import dev.cordon.review.push.Push;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;

/** The push that delivers a run's approved change. */
final class Pushes {

  private Pushes() {}

  /** All of it comes from the log, so a second try makes the very same commit. */
  static Push of(Run run, String branch) {
    return new Push(
        run.task().getRepo().orElseThrow(),
        run.baseCommit(),
        StartingRef.of(run.task(), run.terms().getWorkspace()),
        branch,
        run.round().change().orElseThrow().getTree(),
        run.round().capture().orElseThrow().getPack(),
        CommitMessage.of(run),
        run.review().flatMap(Approval::settlement).orElseThrow().at(),
        run.round().capture().orElseThrow().getLfsObjects());
  }
}
