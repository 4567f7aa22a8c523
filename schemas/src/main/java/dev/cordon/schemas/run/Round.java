package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.ScreenshotTaken;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/** One pass of work, capture and review. A request for changes starts the next. */
public final class Round {
  private final int number;
  private final @Nullable Round previous;

  boolean finishRequested;
  boolean abandoned;
  boolean deliveryStarted;
  int driven;
  PVector<ScreenshotTaken> screenshots = TreePVector.empty();
  @Nullable ChangeCaptured capture;
  @Nullable ChangeRecorded change;
  @Nullable ChangeAssessed assessment;
  @Nullable Validation validation;
  @Nullable EvidenceSealed seal;
  @Nullable String comment;
  @Nullable ChangeDelivered delivery;

  Round(int number, @Nullable Round previous) {
    this.number = number;
    this.previous = previous;
  }

  Round copy() {
    Round copy = new Round(number, previous);
    copy.finishRequested = finishRequested;
    copy.abandoned = abandoned;
    copy.deliveryStarted = deliveryStarted;
    copy.driven = driven;
    copy.screenshots = screenshots;
    copy.capture = capture;
    copy.change = change;
    copy.assessment = assessment;
    copy.validation = validation;
    copy.seal = seal;
    copy.comment = comment;
    copy.delivery = delivery;
    return copy;
  }

  public int number() {
    return number;
  }

  /** Every round up to this one, the first first. */
  public List<Round> history() {
    Deque<Round> rounds = new ArrayDeque<>();
    for (Round round = this; round != null; round = round.previous) {
      rounds.addFirst(round);
    }
    return List.copyOf(rounds);
  }

  public Optional<Round> previous() {
    return Optional.ofNullable(previous);
  }

  public boolean finishRequested() {
    return finishRequested;
  }

  public Optional<ChangeCaptured> capture() {
    return Optional.ofNullable(capture);
  }

  public List<ScreenshotTaken> screenshots() {
    return screenshots;
  }

  /** The round's screenshots, and the files that its capture kept. */
  public List<Artifact> artifacts() {
    return Stream.concat(
            screenshots.stream().flatMap(taken -> Browsing.artifact(taken).stream()),
            capture().stream().flatMap(captured -> captured.getArtifacts().stream()))
        .toList();
  }

  public Optional<ChangeRecorded> change() {
    return Optional.ofNullable(change);
  }

  /** The last clean-room validation of this round's change. */
  public Optional<Validation> validation() {
    return Optional.ofNullable(validation);
  }

  public Optional<ChangeAssessed> assessment() {
    return Optional.ofNullable(assessment);
  }

  public Optional<EvidenceSealed> seal() {
    return Optional.ofNullable(seal);
  }

  /** What the reviewer said of this round's change. */
  public Optional<String> comment() {
    return Optional.ofNullable(comment);
  }

  /** What the reviewer said to start this round. */
  public Optional<String> feedback() {
    return previous().flatMap(Round::comment);
  }

  public boolean deliveryStarted() {
    return deliveryStarted;
  }

  public Optional<ChangeDelivered> delivery() {
    return Optional.ofNullable(delivery);
  }

  /** This round if its change is recorded, or else the last one whose change is. */
  public Optional<Round> lastRecorded() {
    return change != null ? Optional.of(this) : previous().flatMap(Round::lastRecorded);
  }
}
