package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.RunEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One command of a run, from its request to its end. Immutable to all but {@link Fold}. */
public final class Command {
  private final RunEvent requested;
  private final int seq;
  private int firstLiveSeq = Integer.MAX_VALUE;
  private int firstGoneSeq = Integer.MAX_VALUE;

  Action action;
  CommandState state = CommandState.pending;
  boolean ready;
  boolean lingers;
  @Nullable CommandStarted start;
  @Nullable Instant startedAt;
  @Nullable CommandEnded end;
  @Nullable RemnantsEnded remnants;
  @Nullable String reason;

  Command(RunEvent requested, int seq, Action action) {
    this.requested = requested;
    this.seq = seq;
    this.action = action;
  }

  Command copy() {
    Command copy = new Command(requested, seq, action);
    copy.firstLiveSeq = firstLiveSeq;
    copy.firstGoneSeq = firstGoneSeq;
    copy.state = state;
    copy.ready = ready;
    copy.lingers = lingers;
    copy.start = start;
    copy.startedAt = startedAt;
    copy.end = end;
    copy.remnants = remnants;
    copy.reason = reason;
    return copy;
  }

  /** Notes the events between which the command had processes. */
  void changedAt(int place) {
    if (hasProcesses()) {
      firstLiveSeq = Math.min(firstLiveSeq, place);
    } else if (start != null) {
      firstGoneSeq = Math.min(firstGoneSeq, place);
    }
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

  public int round() {
    return requested.getRound();
  }

  public CommandState state() {
    return state;
  }

  /** Its way through the policy and, if it is held, review. */
  public Action action() {
    return action;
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

  /** What it wrote until it ended, and then what the processes that it left behind wrote. */
  public List<OutputSummary> outputs() {
    return Stream.concat(
            end().flatMap(CommandEnded::getOutput).stream(),
            Stream.ofNullable(remnants).map(RemnantsEnded::getOutput))
        .toList();
  }

  /**
   * Whether it had processes that ended with no report, so that output of theirs may be missing.
   */
  public boolean wasLost() {
    return state == CommandState.lost
        || (end != null && end.getLingers() && !lingers && remnants == null);
  }

  /** Why it is held, was refused, or ended other than by exiting. */
  public Optional<String> reason() {
    return Optional.ofNullable(reason);
  }

  public boolean isOpen() {
    return state == CommandState.pending || state == CommandState.running;
  }

  /** Whether the run waits for it. */
  public boolean isForeground() {
    return !request().getBackground();
  }

  /** Whether it runs, or has ended and left processes behind that still do. */
  public boolean hasProcesses() {
    return state == CommandState.running || lingers;
  }

  /** Whether it had processes just after the run's event numbered {@code place}. */
  public boolean hadProcessesAt(int place) {
    return firstLiveSeq <= place && place < firstGoneSeq;
  }

  /** Whether it was allowed or approved, and has not started. */
  public boolean awaitsStart() {
    return state == CommandState.pending && action.state() == Action.State.cleared;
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
