package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CloneAdmitted;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.Failure;
import java.util.Optional;

/** A clone that was proposed as a run's checkout, and what has become of it. */
public record Clone(
    CloneProposed proposal,
    Optional<CloneAdmitted> admission,
    boolean adopted,
    Optional<Failure> refusal) {
  public int number() {
    return proposal.getNumber();
  }

  public SandboxPath folder() {
    return new SandboxPath(proposal.getFolder());
  }

  public boolean isPending() {
    return !adopted && refusal.isEmpty();
  }

  /** For the reviewer and the driver, if it was refused. */
  public Optional<String> warning() {
    return refusal.map(
        failure ->
            "The clone of %s in %s is not what this run's review covers: %s"
                .formatted(proposal.getRepo(), proposal.getFolder(), failure.getMessage()));
  }
}
