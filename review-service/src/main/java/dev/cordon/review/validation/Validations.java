package dev.cordon.review.validation;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Validation;
import java.io.IOException;
import java.util.Optional;

/** Takes people's requests for a validation. */
public final class Validations {
  private final Runs runs;
  private final Proposals proposals;

  public Validations(Runs runs, Proposals proposals) {
    this.runs = runs;
    this.proposals = proposals;
  }

  /** Starts a validation unless one is under way, or says why there can be none. */
  public Optional<String> request(Run run, Caller caller) throws IOException, InterruptedException {
    if (Validation.underWay(run).isEmpty()
        && proposals.as(caller.name()).propose(run, CleanRooms.request(run))
            instanceof Outcome.Refused refused
        && runs.findOpen(run.id()).flatMap(Validation::underWay).isEmpty()) {
      return Optional.of(refused.reason());
    }
    return Optional.empty();
  }
}
