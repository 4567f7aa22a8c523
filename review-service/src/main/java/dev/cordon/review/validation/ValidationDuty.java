package dev.cordon.review.validation;

import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Validation;
import dev.cordon.schemas.run.Writer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Owes each validation its two runs and their comparison, and an end to a clean room that nobody
 * needs.
 */
public final class ValidationDuty implements Duty<ValidationDuty.Work> {
  /** A step of a validation. */
  public enum Step {
    REQUEST,
    START,
    COMPARE,
    CANCEL
  }

  /** A step, for the validation with a number. */
  public record Work(Step step, int number) {}

  private final Runs runs;
  private final Proposals proposals;
  private final InstantSource clock;

  public ValidationDuty(Runs runs, Proposals proposals, InstantSource clock) {
    this.runs = runs;
    this.proposals = proposals;
    this.clock = clock;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    if (run.accepted().getValidates().isPresent()) {
      return isSpare(run) ? List.of(new Work(Step.CANCEL, 0)) : List.of();
    }
    Optional<Validation> validation = Validation.underWay(run);
    if (validation.isEmpty()) {
      return Validation.isAwaited(run)
          ? List.of(new Work(Step.REQUEST, Validation.nextNumber(run)))
          : List.of();
    }
    List<Optional<Run>> rooms = rooms(validation.get());
    if (rooms.stream().anyMatch(Optional::isEmpty)) {
      return List.of(new Work(Step.START, validation.get().number()));
    }
    return rooms.stream().flatMap(Optional::stream).allMatch(Run::hasEnded)
        ? List.of(new Work(Step.COMPARE, validation.get().number()))
        : List.of();
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    switch (work.step()) {
      case REQUEST -> log.propose(run, CleanRooms.request(run));
      case CANCEL -> log.propose(run, new RunCancelled());
      case START -> {
        start(run, false);
        start(run, true);
      }
      case COMPARE -> {
        Validation validation = run.round().validation().orElseThrow();
        List<Run> rooms = rooms(validation).stream().map(Optional::orElseThrow).toList();
        log.propose(run, Comparison.of(run, validation, rooms.get(0), rooms.get(1)));
      }
    }
  }

  /** The log refuses a run that exists, so this can be repeated. */
  private void start(Run run, boolean withChange) throws IOException, InterruptedException {
    TaskAccepted task = CleanRooms.task(run, run.round().validation().orElseThrow(), withChange);
    RunId id = new RunId(task.getTask().getId().orElseThrow());
    proposals.propose(Events.first(id, task, Writer.service("review"), clock.instant()));
  }

  /**
   * A run that this process has not heard of yet may be on a partition that it is still reading.
   */
  private boolean isSpare(Run room) {
    Validated validated = room.accepted().getValidates().orElseThrow();
    return !room.hasEnded()
        && find(validated.getRun())
            .filter(run -> Validation.nextNumber(run) > validated.getNumber())
            .filter(
                run ->
                    Validation.underWay(run)
                        .filter(it -> it.number() == validated.getNumber())
                        .isEmpty())
            .isPresent();
  }

  private List<Optional<Run>> rooms(Validation validation) {
    return List.of(
        find(validation.request().getBeforeRun()), find(validation.request().getAfterRun()));
  }

  private Optional<Run> find(String id) {
    try {
      return runs.find(new RunId(id));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
