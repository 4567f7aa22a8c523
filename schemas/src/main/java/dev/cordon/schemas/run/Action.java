package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandRequested;
import java.time.Instant;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Something that may happen only once it is cleared: a command, or what a command sets off.
 *
 * @param subject what is to be done: a {@code CommandRequested}, or an {@code ActionRequested}'s
 *     subject
 * @param command the command that it is, or that it comes from
 * @param approval the approval that settles it, once a person has been asked
 * @param reason why it is held, or why it will not happen
 * @param once whether its approval covers it alone, so that nothing may be kept from it
 */
public record Action(
    String id,
    SpecificRecord subject,
    Optional<String> command,
    Instant requestedAt,
    State state,
    Optional<ActionDecided> decision,
    Optional<String> approval,
    Optional<String> reason,
    boolean once) {

  /** What the id of an action that a node requests starts with. */
  public static final String NODE_PREFIX = "action.";

  /** Where an action stands. All but the first two are ends. */
  public enum State {
    undecided,
    held,
    cleared,
    denied,
    rejected,
    unanswered,
    dropped
  }

  static Action requested(String id, SpecificRecord subject, Optional<String> command, Instant at) {
    return new Action(
        id,
        subject,
        command,
        at,
        State.undecided,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false);
  }

  public boolean isOpen() {
    return state == State.undecided || state == State.held;
  }

  public boolean isCommand() {
    return subject instanceof CommandRequested;
  }

  /** Whether the policy said to ask, and nobody has been asked yet. */
  public boolean awaitsQuestion() {
    return state == State.held && approval.isEmpty();
  }

  /** Whether a person let it through. */
  public boolean wasApproved() {
    return state == State.cleared && approval.isPresent();
  }

  /** Whether it was denied, rejected or left unanswered. */
  public boolean wasRefused() {
    return state == State.denied || state == State.rejected || state == State.unanswered;
  }

  Action decided(ActionDecided answer) {
    return new Action(
        id, subject, command, requestedAt, state, Optional.of(answer), approval, reason, once);
  }

  Action askedIn(String approvalId) {
    return new Action(
        id, subject, command, requestedAt, state, decision, Optional.of(approvalId), reason, once);
  }

  Action in(State next, @Nullable String why) {
    return new Action(
        id,
        subject,
        command,
        requestedAt,
        next,
        decision,
        approval,
        Optional.ofNullable(why),
        once);
  }

  Action approved(boolean alone) {
    return new Action(
        id,
        subject,
        command,
        requestedAt,
        State.cleared,
        decision,
        approval,
        Optional.empty(),
        alone);
  }
}
