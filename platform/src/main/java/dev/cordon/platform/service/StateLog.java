package dev.cordon.platform.service;

import dev.cordon.platform.log.Runs;
import dev.cordon.platform.logging.RunTag;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a line when a run changes state. What a task or an agent wrote stays on the run log. */
final class StateLog implements Runs.Watcher {
  private static final Logger LOG = LoggerFactory.getLogger(StateLog.class);

  private final Predicate<Run> ours;
  private final Map<RunId, RunState> states = new ConcurrentHashMap<>();

  StateLog(Predicate<Run> ours) {
    this.ours = ours;
  }

  @Override
  public void folded(RunEvent event, Outcome outcome) {
    if (!(outcome instanceof Outcome.Accepted accepted)) {
      return;
    }
    Run run = accepted.run();
    if (run.isClosed() || !ours.test(run)) {
      states.remove(run.id());
      return;
    }
    RunState state = run.state();
    if (states.put(run.id(), state) != state) {
      RunTag.during(
          run.id(),
          () ->
              LOG.info(
                  "The run is {}{}{}",
                  state,
                  run.node().map(node -> " on " + node).orElse(""),
                  run.failure().map(failure -> ": " + failure.getCause()).orElse("")));
    }
  }
}
