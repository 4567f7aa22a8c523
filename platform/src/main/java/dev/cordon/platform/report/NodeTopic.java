package dev.cordon.platform.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.NodeOutput;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunOutput;
import java.io.IOException;
import org.apache.avro.specific.SpecificRecord;

/** Writes what is no event to a node's topic. */
public record NodeTopic(Bus bus, Codec codec, String node) {
  /** Heartbeats and roll calls share the node's name as their key, and so have one order. */
  public void send(SpecificRecord report) throws IOException {
    send(node, report);
  }

  /** Output has its run's key, so it reaches the gateway before the event that counts it. */
  public void send(int epoch, RunOutput output) throws IOException {
    send(output.getRun(), new NodeOutput(epoch, output));
  }

  private void send(String key, SpecificRecord report) throws IOException {
    bus.send(
        codec.letter(
            Topics.node(node),
            key.getBytes(UTF_8),
            report.getSchema().getName(),
            new NodeReport(report)));
  }
}
