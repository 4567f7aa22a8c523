package dev.cordon.evidence.verify;

import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.archive.Lines;
import dev.cordon.evidence.archive.Original;
import dev.cordon.evidence.attest.RunStatement;
import dev.cordon.evidence.chain.Chain;
import dev.cordon.evidence.chain.Marks;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Proves a bundle's events against the signed head, and then folds them. No Avro of the chain is
 * decoded before its hash is known to be the signed one.
 */
final class EventCheck {
  private final Contents contents;
  private final Bundle bundle;
  private final RunStatement statement;
  private final Chain chain = new Chain();
  private Optional<Run> run = Optional.empty();

  EventCheck(Contents contents, Bundle bundle, RunStatement statement) {
    this.contents = contents;
    this.bundle = bundle;
    this.statement = statement;
  }

  /** The run as it was just before it closed. */
  Run check() throws IOException {
    checkChain();
    for (String name : statement.predicate().files().keySet()) {
      if (name.startsWith("schemas/")) {
        contents.requireAsSigned(name);
      }
    }
    contents.requireAsSigned(Bundle.CHAIN);
    checkCopies();
    bundle.forEachEvent(this::fold);
    return run.orElseThrow(() -> new Damage(Damage.Kind.false_statement, "the run has no events"));
  }

  private void checkChain() throws IOException {
    Chain links = new Chain();
    List<Integer> marks = new ArrayList<>();
    Lines.forEach(
        contents.open(Bundle.CHAIN),
        Bundle.CHAIN,
        text -> {
          try {
            Bundle.Line line = Lines.parse(text, Bundle.CHAIN, Bundle.Line.class);
            links.add(Digest.parse(line.schema()), line.avro());
            marks.add(Marks.of(line.avro()));
          } catch (BadBundle e) {
            marks.add(Marks.of(text));
          }
        });
    if (links.head().equals(statement.head()) && marks.size() == statement.predicate().events()) {
      return;
    }
    List<Integer> signed = Marks.parse(statement.predicate().eventMarks());
    if (marks.size() > 1 && Collections.disjoint(new HashSet<>(signed), marks)) {
      throw new Damage(
          Damage.Kind.other_attestation,
          "the attestation is another run's: it is of %s, and none of these events is"
              .formatted(InputError.quote(statement.predicate().run())));
    }
    Order.require(Bundle.CHAIN, signed, marks);
    throw new Damage(
        Damage.Kind.event_changed,
        "the events in " + Bundle.CHAIN + " do not lead to the signed head");
  }

  /** The chain is proven by now, so it says what the events' two other files should hold. */
  private void checkCopies() throws IOException {
    if (!contents.isAsSigned(Bundle.EVENTS_JSON)) {
      List<Digest> signed = new ArrayList<>();
      List<Digest> found = new ArrayList<>();
      bundle.forEachEvent(
          event ->
              signed.add(
                  meaningOf(Json.bytes(AvroJson.ofEvent(signed.size() + 1, event.event())))));
      Lines.forEach(
          contents.open(Bundle.EVENTS_JSON),
          Bundle.EVENTS_JSON,
          line -> found.add(meaningOf(line)));
      Order.require(Bundle.EVENTS_JSON, signed, found);
      contents.requireAsSigned(Bundle.EVENTS_JSON);
    }
    if (!contents.isAsSigned(Bundle.EVENTS_AVRO)) {
      List<Digest> signed = new ArrayList<>();
      List<Digest> found = new ArrayList<>();
      bundle.forEachEvent(event -> signed.add(Digest.of(AvroBytes.encode(event.event()))));
      if (Suspect.read(
          () ->
              bundle.forEachIn(
                  Bundle.EVENTS_AVRO,
                  RunEvent.class,
                  event -> found.add(Digest.of(AvroBytes.encode(event)))))) {
        Order.require(Bundle.EVENTS_AVRO, signed, found);
      }
      contents.requireAsSigned(Bundle.EVENTS_AVRO);
    }
  }

  /** The same for an event however its line is spaced or numbered. */
  private static Digest meaningOf(byte[] line) {
    try {
      ObjectNode event = Lines.parse(line, Bundle.EVENTS_JSON, ObjectNode.class);
      event.remove("seq");
      return Digest.of(Json.bytes(event));
    } catch (BadBundle e) {
      return Digest.of(line);
    }
  }

  private void fold(Original original) throws IOException {
    RunEvent event = original.event();
    int number = run.map(Run::events).orElse(0) + 1;
    if (event.getBody() instanceof EvidenceSealed seal
        && !seal.getHead().equals(chain.head().toString())) {
      throw new Damage(
          Damage.Kind.event_changed,
          "the events before the seal in event " + number + " are not those that went to review");
    }
    Outcome outcome = Fold.apply(run, event);
    if (outcome instanceof Outcome.Refused refused) {
      throw new Damage(
          Damage.Kind.false_statement,
          "event %d, %s, cannot follow those before it: %s"
              .formatted(number, Events.type(event), refused.reason()));
    }
    run = Optional.of(((Outcome.Accepted) outcome).run());
    chain.add(original.schema(), original.avro());
  }
}
