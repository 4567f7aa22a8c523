package dev.cordon.gateway.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.fleet.FleetTopic;
import dev.cordon.gateway.staging.Uploads;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.NodeOutput;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/**
 * Reads a node's topic. A report that is not admitted goes to the dead letters. Each node has a
 * reader of its own, so whatever a node sends can hold up only that node.
 */
public final class NodeReports implements Bus.Listener {
  private final String node;
  private final Copies copies;
  private final Codec codec;
  private final Runs runs;
  private final Proposals proposals;
  private final FleetTopic fleet;
  private final Uploads uploads;
  private final InstantSource clock;

  public NodeReports(
      String node,
      Bus bus,
      Codec codec,
      Runs runs,
      Proposals proposals,
      FleetTopic fleet,
      Uploads uploads,
      InstantSource clock) {
    this.uploads = uploads;
    this.node = node;
    copies = new Copies(bus::sendAll);
    this.codec = codec;
    this.runs = runs;
    this.proposals = proposals;
    this.fleet = fleet;
    this.clock = clock;
  }

  @Override
  public void receive(Received received) throws IOException, InterruptedException {
    Object report = codec.decodeForeign(received.letter().value(), NodeReport.class).getReport();
    if (report instanceof RunEvent event) {
      copy(event);
    } else if (report instanceof NodeOutput output) {
      copy(output);
    } else {
      fleet.heard(node, report);
    }
  }

  @Override
  public void settle() throws IOException {
    copies.send();
  }

  @SuppressWarnings("UnusedException") // A dead letter holds the message alone.
  private void copy(RunEvent event) throws IOException, InterruptedException {
    if (admit(event.getRun(), run -> Admission.objection(node, event, run)).isClosed()) {
      return;
    }
    if (event.getBody() instanceof ChangeCaptured || event.getBody() instanceof SnapshotTaken) {
      copies.send(); // Taking its bytes may be slow, and may write to the log.
    }
    uploads.take(node, event);
    try {
      copies.add(event.getRun(), proposals.copyOf(Admission.onTime(event, clock.instant())));
    } catch (RunFailure tooLarge) {
      throw new Unreadable(String.valueOf(tooLarge.getMessage()));
    }
  }

  /** It is written anew, so no reader ever meets a node's own schema, key or headers. */
  private void copy(NodeOutput report) throws IOException, InterruptedException {
    RunOutput output = report.getOutput();
    Run run = admit(output.getRun(), known -> Admission.objection(node, report, known));
    if (Admission.isTimely(output, run)) {
      String type = ((SpecificRecord) output.getBody()).getSchema().getName();
      Letter letter = codec.letter(Topics.OUTPUT, output.getRun().getBytes(UTF_8), type, output);
      if (Objects.requireNonNull(letter.value()).length > Codec.MAX_EVENT_BYTES) {
        throw new Unreadable("the output is over the limit of " + Codec.MAX_EVENT_BYTES + " bytes");
      }
      copies.add(output.getRun(), letter);
    }
  }

  /** The node may have read further than this process, so it catches up before it objects. */
  private Run admit(String id, Function<Optional<Run>, Optional<String>> objection)
      throws IOException, InterruptedException {
    if (!RunId.isValid(id)) {
      throw new Unreadable("the run's id is not valid");
    }
    Optional<Run> run = runs.find(new RunId(id));
    if (objection.apply(run).isPresent()) {
      copies.send();
      runs.catchUp();
      run = runs.find(new RunId(id));
      Optional<String> stands = objection.apply(run);
      if (stands.isPresent()) {
        throw new Unreadable(stands.get());
      }
    }
    return run.orElseThrow();
  }
}
