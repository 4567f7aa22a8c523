package dev.cordon.platform.log;

import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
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

  /**
   * Proposes an event whose answer does not matter. It may return before the fold has seen it, but
   * this writer's later events for the run come after it.
   */
  default void post(Run run, SpecificRecord body) throws IOException, InterruptedException {
    propose(run, body);
  }
}
