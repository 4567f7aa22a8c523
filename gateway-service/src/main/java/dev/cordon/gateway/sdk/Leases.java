package dev.cordon.gateway.sdk;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.LeaseEnded;
import dev.cordon.schemas.avro.LeaseSet;
import dev.cordon.schemas.run.Lease;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** Sets and ends the time that a program has its sandbox for. */
public record Leases(Runs runs, Proposals proposals, InstantSource clock) {
  /** Each loss of a race means that another request has won one. */
  private static final int TRIES = 100;

  private static final Duration TO_FINISH = Duration.ofSeconds(30);

  /** The sandbox with an id, running or paused. */
  public Run find(String id) throws IOException {
    return (RunId.isValid(id) ? runs.find(new RunId(id)) : Optional.<Run>empty())
        .filter(SandboxView::exists)
        .orElseThrow(() -> Problem.notFound("sandbox " + InputError.quote(id) + " was not found"));
  }

  /** Has the time be up after {@code timeout}, be that sooner or later than before. */
  public Run set(RunId id, Duration timeout, boolean pauses, Caller caller)
      throws IOException, InterruptedException {
    return change(
        id, caller, run -> Optional.of(new LeaseSet(next(run), endOf(run, timeout), pauses)));
  }

  /** Likewise, but never sooner. */
  Run extend(RunId id, Duration timeout, Caller caller) throws IOException, InterruptedException {
    return change(
        id,
        caller,
        run -> {
          Lease lease = run.keeping().lease();
          return Optional.of(endOf(run, timeout))
              .filter(end -> lease.endsAt().map(end::isAfter).orElse(true))
              .map(end -> new LeaseSet(next(run), end, lease.pauses()));
        });
  }

  /** From here on the sandbox is gone for its program; {@link LeaseDuty} finishes the run. */
  public void end(RunId id, Caller caller) throws IOException, InterruptedException {
    change(id, caller, run -> Optional.of(new LeaseEnded(next(run), false)));
  }

  private Run change(RunId id, Caller caller, Function<Run, Optional<SpecificRecord>> wanted)
      throws IOException, InterruptedException {
    for (int tried = 0; tried < TRIES; tried++) {
      Run run = find(id.value());
      Optional<SpecificRecord> event = wanted.apply(run);
      if (event.isEmpty()) {
        return run;
      }
      if (proposals.as(caller.name()).propose(run, event.get())
          instanceof Outcome.Accepted accepted) {
        return accepted.run();
      }
    }
    throw Problem.unavailable("other requests keep changing the sandbox's time-out; try again");
  }

  /** The run's own limit would fail it, so a lease ends in time for its work to reach review. */
  private Instant endOf(Run run, Duration timeout) {
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    long limit = run.terms().getLimits().getRunTimeoutMs();
    long left = limit - Math.min(TO_FINISH.toMillis(), limit / 10) - run.workedAt(now).toMillis();
    return now.plusMillis(Math.min(timeout.toMillis(), left));
  }

  private static int next(Run run) {
    return run.keeping().lease().number() + 1;
  }
}
