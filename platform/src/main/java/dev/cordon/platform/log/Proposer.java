package dev.cordon.platform.log;

import dev.cordon.platform.run.Outcome;
import dev.cordon.platform.run.Run;
import java.io.IOException;
import org.apache.avro.specific.SpecificRecord;

/** Proposes events under one writer's name. */
@FunctionalInterface
public interface Proposer {
  /**
   * Proposes an event in the epoch and round of {@code run}, and waits for the fold's answer.
   *
   * @throws IOException when the answer is not known: the event may still come to count
   */
  Outcome propose(Run run, SpecificRecord body) throws IOException, InterruptedException;
}
