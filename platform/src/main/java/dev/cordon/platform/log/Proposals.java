package dev.cordon.platform.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Writer;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.avro.specific.SpecificRecord;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * Writes to the run log. A write is only a proposal: each method returns once the event has been
 * read back, and says whether the fold accepted it.
 */
public final class Proposals {
  private static final Duration READ_BACK = Duration.ofSeconds(20);
  private static final Outcome NOT_THIS_NODES =
      new Outcome.Refused("the run is no longer this node's");

  /** A waiting writer. Its event is matched whole, since a rival's event may have the same id. */
  private record Pending(RunEvent event, CompletableFuture<Outcome> outcome) {}

  /** May keep a proposal off the log, by throwing. */
  @FunctionalInterface
  public interface Guard {
    void check(RunEvent event) throws IOException;
  }

  private final Bus bus;
  private final Codec codec;
  private final Runs runs;
  private final InstantSource clock;
  private final Map<String, PVector<Pending>> pending = new ConcurrentHashMap<>();
  private volatile Guard guard = event -> {};

  public Proposals(Bus bus, Codec codec, Runs runs, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.runs = runs;
    this.clock = clock;
    runs.watch(this::readBack);
  }

  /** Writes as a principal, or as a service under {@link Writer#service}. */
  public Proposer as(String writer) {
    return (run, body) -> propose(Events.next(run, body, writer, clock.instant()));
  }

  /** Writes as a node, which cannot write the run log: it reports, and the gateway copies. */
  public Proposer asNode(String name) {
    return new Proposer() {
      @Override
      public Outcome propose(Run run, SpecificRecord body)
          throws IOException, InterruptedException {
        RunEvent event = Events.next(run, body, Writer.node(name), clock.instant());
        return isWanted(run, event) ? send(event, report(event)) : NOT_THIS_NODES;
      }

      @Override
      public void post(Run run, SpecificRecord body) throws IOException {
        RunEvent event = Events.next(run, body, Writer.node(name), clock.instant());
        if (isWanted(run, event)) {
          bus.send(report(event));
        }
      }

      private boolean isWanted(Run run, RunEvent event) {
        return runs.findOpen(run.id()).filter(now -> isStillFor(now, event)).isPresent();
      }

      private Letter report(RunEvent event) throws IOException {
        return letter(Topics.node(name), event, new NodeReport(event));
      }
    };
  }

  /** Puts a check before this process's own proposals; not before reports, or copies of them. */
  public void guard(Guard check) {
    guard = check;
  }

  public Outcome propose(RunEvent event) throws IOException, InterruptedException {
    guard.check(event);
    return send(event, letter(Topics.RUNS, event, event));
  }

  /**
   * The letter that puts another's proposal on the log. Its writer is the one who reads it back.
   */
  public Letter copyOf(RunEvent event) throws IOException {
    return letter(Topics.RUNS, event, event);
  }

  private Letter letter(String topic, RunEvent event, SpecificRecord value) throws IOException {
    Letter letter = codec.letter(topic, event.getRun().getBytes(UTF_8), Events.type(event), value);
    if (Objects.requireNonNull(letter.value()).length > Codec.MAX_EVENT_BYTES) {
      throw new RunFailure(
          "event_too_large",
          Events.type(event) + " would be over the limit of " + Codec.MAX_EVENT_BYTES + " bytes");
    }
    return letter;
  }

  private Outcome send(RunEvent event, Letter letter) throws IOException, InterruptedException {
    Pending mine = new Pending(event, new CompletableFuture<>());
    pending.merge(event.getRun(), TreePVector.singleton(mine), PVector::plusAll);
    try {
      try {
        bus.send(letter);
      } catch (IOException unanswered) {
        if (!mine.outcome().isDone()) { // A broker may store a record, and die before it says so.
          throw unanswered;
        }
      }
      return mine.outcome().get(READ_BACK.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      throw new IOException(Events.type(event) + " was sent but has not been seen in the log", e);
    } finally {
      pending.computeIfPresent(
          event.getRun(), (unused, all) -> all.size() == 1 ? null : all.minus(mine));
    }
  }

  private void readBack(RunEvent event, Outcome outcome) {
    for (Pending writer : pending.getOrDefault(event.getRun(), TreePVector.empty())) {
      if (isSame(writer.event(), event)) {
        writer.outcome().complete(outcome);
      } else if (isReport(writer.event())
          && outcome instanceof Outcome.Accepted accepted
          && !isStillFor(accepted.run(), writer.event())) {
        writer.outcome().complete(NOT_THIS_NODES); // The gateway will not copy it.
      }
    }
  }

  /** The gateway puts a node's time right when it is off. */
  private static boolean isSame(RunEvent sent, RunEvent read) {
    return sent.getId().equals(read.getId())
        && sent.getBy().equals(read.getBy())
        && sent.getEpoch() == read.getEpoch()
        && sent.getRound() == read.getRound()
        && sent.getBody().equals(read.getBody())
        && (isReport(sent) || sent.getAt().equals(read.getAt()));
  }

  private static boolean isReport(RunEvent event) {
    return event.getBy().startsWith(Writer.node(""));
  }

  private static boolean isStillFor(Run run, RunEvent report) {
    return !run.isClosed()
        && run.epoch() == report.getEpoch()
        && run.node().filter(run::isOn).map(Writer::node).equals(Optional.of(report.getBy()));
  }
}
