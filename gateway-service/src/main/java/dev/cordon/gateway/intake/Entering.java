package dev.cordon.gateway.intake;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.RunEntered;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;

/** Lets a failed run that is being kept take commands. */
final class Entering {
  private static final Duration CAPTURE = Duration.ofSeconds(45);

  private Entering() {}

  /**
   * Does nothing to any other run. The change is captured first, so that no command can alter it.
   */
  static void ifKept(Runs runs, Proposer log, RunId id) throws IOException, InterruptedException {
    Run run =
        runs.await(
            id, CAPTURE, now -> !now.keeping().isKept() || now.round().capture().isPresent());
    if (run.keeping().isKept()
        && !run.keeping().isEntered()
        && log.propose(run, new RunEntered(run.keeping().nextRequest()))
            instanceof Outcome.Refused refused
        && !runs.find(id).orElseThrow().keeping().isEntered()) {
      throw Problem.conflict(refused.reason());
    }
  }
}
