package dev.cordon.platform.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.run.Events;
import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Writer;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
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

  /** A waiting writer. Its event is matched whole, since a rival's event may have the same id. */
  private record Pending(RunEvent event, CompletableFuture<Outcome> outcome) {}

  private final Bus bus;
  private final Codec codec;
  private final InstantSource clock;
  private final Map<String, PVector<Pending>> pending = new ConcurrentHashMap<>();

  public Proposals(Bus bus, Codec codec, Runs runs, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.clock = clock;
    runs.watch(this::readBack);
  }

  /** Writes as a principal, or as a service under {@link Writer#service}. */
  public Proposer as(String writer) {
    return (run, body) -> propose(Events.next(run, body, writer, clock.instant()));
  }

  /** Writes as a node, which cannot write the run log: it reports, and the gateway copies. */
  public Proposer asNode(String name) {
    return (run, body) -> {
      RunEvent event = Events.next(run, body, Writer.node(name), clock.instant());
      return send(event, letter(Topics.node(name), event, new NodeReport(event)));
    };
  }

  public Outcome propose(RunEvent event) throws IOException, InterruptedException {
    return send(event, letter(Topics.RUNS, event, event));
  }

  /** Puts another's proposal on the log. Its writer is the one who reads it back. */
  public void forward(RunEvent event) throws IOException {
    bus.send(letter(Topics.RUNS, event, event));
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
      bus.send(letter);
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
      if (writer.event().getId().equals(event.getId()) && writer.event().equals(event)) {
        writer.outcome().complete(outcome);
      }
    }
  }
}
