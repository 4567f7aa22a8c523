package dev.cordon.executor.command;

import dev.cordon.platform.log.Runs;
import dev.cordon.platform.report.NodeTopic;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.run.Run;
import java.time.InstantSource;
import org.apache.avro.specific.SpecificRecord;

/** Reports output, traces and traffic, which the gateway copies to {@code cordon.output}. */
public final class OutputTopic {
  private final NodeTopic topic;
  private final Runs runs;
  private final InstantSource clock;

  public OutputTopic(NodeTopic topic, Runs runs, InstantSource clock) {
    this.topic = topic;
    this.runs = runs;
    this.clock = clock;
  }

  /** Returns the record once it is stored, or once the node has lost the run. */
  public RunOutput send(Run run, SpecificRecord body) throws InterruptedException {
    RunOutput output = new RunOutput(run.id().value(), clock.instant(), body);
    Insist.on(
        () -> {
          if (runs.findOpen(run.id())
              .filter(now -> now.isOn(topic.node(), run.epoch()))
              .isPresent()) {
            topic.send(run.epoch(), output);
          }
        });
    return output;
  }
}
