package dev.cordon.platform.run;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.RunEvent;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One command of a run, from its request to its end. Immutable to all but {@link Fold}. */
public final class Command {
  private final RunEvent requested;
  private final int seq;

  CommandState state = CommandState.pending;
  boolean cleared;
  int startSeq = Integer.MAX_VALUE;
  int endSeq = Integer.MAX_VALUE;
  @Nullable ActionDecided decision;
  @Nullable CommandStarted start;
  @Nullable Instant startedAt;
  @Nullable CommandEnded end;
  @Nullable String reason;

  Command(RunEvent requested, int seq) {
    this.seq = seq;
    this.requested = requested;
  }

  Command copy() {
    Command copy = new Command(requested, seq);
    copy.state = state;
    copy.cleared = cleared;
    copy.startSeq = startSeq;
    copy.endSeq = endSeq;
    copy.decision = decision;
    copy.start = start;
    copy.startedAt = startedAt;
    copy.end = end;
    copy.reason = reason;
    return copy;
  }

  public String id() {
    return request().getCommand();
  }

  public CommandRequested request() {
    return (CommandRequested) requested.getBody();
  }

  /** The place of its request among the run's events. */
  public int seq() {
    return seq;
  }

  public Instant requestedAt() {
    return requested.getAt();
  }

  public int round() {
    return requested.getRound();
  }

  public CommandState state() {
    return state;
  }

  public Optional<ActionDecided> decision() {
    return Optional.ofNullable(decision);
  }

  public Optional<CommandStarted> start() {
    return Optional.ofNullable(start);
  }

  public Optional<Instant> startedAt() {
    return Optional.ofNullable(startedAt);
  }

  public Optional<CommandEnded> end() {
    return Optional.ofNullable(end);
  }

  public Optional<Integer> exitCode() {
    return end().flatMap(CommandEnded::getExitCode);
  }

  public Optional<OutputSummary> output() {
    return end().flatMap(CommandEnded::getOutput);
  }

  /** Why it is held, was refused, or ended other than by exiting. */
  public Optional<String> reason() {
    return Optional.ofNullable(reason);
  }

  public boolean isOpen() {
    return state == CommandState.pending || state == CommandState.running;
  }

  /** Whether it had started and not ended just after the run's event numbered {@code place}. */
  public boolean wasRunningAt(int place) {
    return startSeq <= place && place < endSeq;
  }

  public boolean awaitsDecision() {
    return state == CommandState.pending && decision == null;
  }

  /** Whether the policy said to ask, and nobody has answered. */
  public boolean isHeld() {
    return state == CommandState.pending && decision != null && !cleared;
  }

  /** Whether it was allowed or approved, and has not started. */
  public boolean awaitsStart() {
    return state == CommandState.pending && cleared;
  }

  public boolean succeeded() {
    return state == CommandState.exited && exitCode().filter(code -> code == 0).isPresent();
  }

  /** Where it stands, in a few words: "exited with 1", "timed out". */
  public String result() {
    return state == CommandState.exited
        ? "exited with " + exitCode().orElseThrow()
        : state.name().replace('_', ' ');
  }
}
