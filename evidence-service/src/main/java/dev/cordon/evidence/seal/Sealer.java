package dev.cordon.evidence.seal;

import dev.cordon.evidence.chain.Chain;
import dev.cordon.evidence.chain.CommandRecords;
import dev.cordon.evidence.traffic.TrafficLog;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.History;
import dev.cordon.platform.log.Outputs;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Fixes a run's evidence so far: the chain's head, and the output that is not as its event says.
 */
public final class Sealer {
  /** The most gaps that a seal names. */
  public static final int MAX_GAPS = 1000;

  private final History history;
  private final Outputs outputs;
  private final Codec codec;

  public Sealer(History history, Outputs outputs, Codec codec) {
    this.history = history;
    this.outputs = outputs;
    this.codec = codec;
  }

  /** A node sends a command's output before its end, so what the topic lacks now is missing. */
  EvidenceSealed seal(Run run) throws IOException, InterruptedException {
    Chain chain = new Chain();
    history.forEach(
        run, entry -> chain.add(codec.schemaOf(entry.value()), Frame.payload(entry.value())));
    outputs.catchUp();
    List<String> gaps = new ArrayList<>(new TrafficLog(outputs).gaps(run));
    for (Command command : run.commands().all()) {
      if (gaps.size() < MAX_GAPS && !isWhole(run, command)) {
        gaps.add(command.id());
      }
    }
    return new EvidenceSealed(chain.head().toString(), run.events(), gaps);
  }

  /** Whether each part of a command's record is as its summary says. */
  private boolean isWhole(Run run, Command command) throws IOException {
    CommandRecords stored = new CommandRecords(command);
    outputs.forEach(run.id(), command.id(), 0, stored::add);
    outputs.forEachTrace(
        run.id(),
        command.id(),
        trace -> stored.addTrace(trace.getSequence(), Json.bytes(AvroJson.of(trace))));
    return stored.outputMatches() && stored.tracesMatch() && !command.wasLost();
  }
}
