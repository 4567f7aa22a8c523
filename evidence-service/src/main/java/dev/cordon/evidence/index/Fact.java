package dev.cordon.evidence.index;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an entry of the index is about. Its kind says which of the other parts it has. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record Fact(
    Kind kind,
    Optional<String> run,
    Optional<String> by,
    Optional<Closed> closed,
    Optional<Map<String, @Nullable Object>> followUp,
    Optional<Hold> hold,
    Optional<String> reason,
    Optional<String> key) {

  /** What happened. */
  public enum Kind {
    closed,
    follow_up,
    held,
    released,
    archived,
    removed,
    key_rotated,
    /** Ends an export, and is not stored: at this time there were no more entries. */
    head
  }

  /** How a run ended, and the digests of its attestation and its bundle. */
  public record Closed(RunState state, Instant at, String attestation, String bundle) {}

  /** A legal hold. A run can be under several, with different names. */
  public record Hold(String name) {}

  public Fact {
    requireNonNull(kind);
  }

  static Fact closed(Run run) {
    RunClosed closing = run.closing().orElseThrow();
    Closed closed =
        new Closed(
            run.state(),
            run.updatedAt(),
            closing.getAttestation().getDigest(),
            closing.getBundle().getDigest());
    return new Fact(
        Kind.closed,
        Optional.of(run.id().value()),
        Optional.empty(),
        Optional.of(closed),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  static Fact followUp(FollowUp followUp) {
    Map<String, @Nullable Object> fields = AvroJson.of(followUp);
    fields.remove("run");
    fields.values().removeIf(Objects::isNull);
    return new Fact(
        Kind.follow_up,
        Optional.of(followUp.getRun()),
        Optional.empty(),
        Optional.empty(),
        Optional.of(fields),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  /** A hold was placed or released. */
  public static Fact hold(Kind kind, RunId run, String name, String by, Optional<String> reason) {
    return new Fact(
        kind,
        Optional.of(run.value()),
        Optional.of(by),
        Optional.empty(),
        Optional.empty(),
        Optional.of(new Hold(name)),
        reason,
        Optional.empty());
  }

  /** Something of a run's is let go. */
  public static Fact retention(Kind kind, RunId run, String by, String reason) {
    return new Fact(
        kind,
        Optional.of(run.value()),
        Optional.of(by),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.of(reason),
        Optional.empty());
  }

  /** From the next entry on, the key with this id signs. */
  static Fact rotated(String by, String key) {
    return ofNoRun(Kind.key_rotated, Optional.of(by), Optional.of(key));
  }

  static Fact head() {
    return ofNoRun(Kind.head, Optional.empty(), Optional.empty());
  }

  private static Fact ofNoRun(Kind kind, Optional<String> by, Optional<String> key) {
    return new Fact(
        kind,
        Optional.empty(),
        by,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        key);
  }
}
