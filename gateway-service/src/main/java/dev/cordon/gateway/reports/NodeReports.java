package dev.cordon.gateway.reports;

import dev.cordon.gateway.schedule.Fleet;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Reads a node's topic. A report that is not admitted goes to the dead letters. */
public final class NodeReports {
  private static final Duration OWN_LAG = Duration.ofSeconds(2);

  private final Codec codec;
  private final Runs runs;
  private final Proposals proposals;
  private final Fleet fleet;

  public NodeReports(Codec codec, Runs runs, Proposals proposals, Fleet fleet) {
    this.codec = codec;
    this.runs = runs;
    this.proposals = proposals;
    this.fleet = fleet;
  }

  public void receive(String node, Received received) throws IOException, InterruptedException {
    Object report = codec.decodeForeign(received.letter().value(), NodeReport.class).getReport();
    if (report instanceof Heartbeat heartbeat) {
      fleet.heard(node, heartbeat);
      return;
    }
    RunEvent event = (RunEvent) report;
    Optional<String> objection = Admission.objection(node, event, runOf(event));
    if (objection.isPresent()) {
      throw new Unreadable(objection.get());
    }
    if (!runs.find(new RunId(event.getRun())).orElseThrow().isClosed()) {
      proposals.forward(event);
    }
  }

  /** The node may have read its assignment a moment before this process does. */
  private Optional<Run> runOf(RunEvent event) throws IOException, InterruptedException {
    if (!RunId.isValid(event.getRun()) || runs.find(new RunId(event.getRun())).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        runs.await(new RunId(event.getRun()), OWN_LAG, run -> run.epoch() >= event.getEpoch()));
  }
}
