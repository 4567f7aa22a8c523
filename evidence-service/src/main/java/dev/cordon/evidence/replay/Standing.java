package dev.cordon.evidence.replay;

import dev.cordon.schemas.run.Run;
import java.time.Instant;

/**
 * Where a replay leaves a run.
 *
 * @param events how many events the fold accepted
 * @param refused how many proposals it refused
 */
public record Standing(
    String run, Instant createdAt, String state, boolean closed, int events, int refused) {

  static Standing of(Run run, int refused) {
    return new Standing(
        run.id().value(),
        run.createdAt(),
        run.state().name(),
        run.isClosed(),
        run.events(),
        refused);
  }

  Standing refusingOneMore() {
    return new Standing(run, createdAt, state, closed, events, refused + 1);
  }
}
