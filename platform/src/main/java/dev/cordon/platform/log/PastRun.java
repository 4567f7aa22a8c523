package dev.cordon.platform.log;

import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;

/** A run, and all that it has recorded so far. */
public interface PastRun {
  Run run();

  /** The accepted events, in order. */
  void forEachEvent(Outputs.Visitor<RunEvent> visitor) throws IOException;

  void forEachChunk(String command, Outputs.Visitor<OutputChunk> visitor) throws IOException;

  void forEachTrace(Outputs.Visitor<Trace> visitor) throws IOException;

  void forEachTraffic(Outputs.Visitor<TrafficChunk> visitor) throws IOException;

  /** A run as this process's tables hold it. */
  static PastRun of(Run run, History history, Outputs outputs) {
    return new PastRun() {
      @Override
      public Run run() {
        return run;
      }

      @Override
      public void forEachEvent(Outputs.Visitor<RunEvent> visitor) throws IOException {
        history.forEach(run, entry -> visitor.visit(entry.event()));
      }

      @Override
      public void forEachChunk(String command, Outputs.Visitor<OutputChunk> visitor)
          throws IOException {
        outputs.forEach(run.id(), command, 0, visitor);
      }

      @Override
      public void forEachTrace(Outputs.Visitor<Trace> visitor) throws IOException {
        for (Command command : run.commands().all()) {
          outputs.forEachTrace(run.id(), command.id(), visitor);
        }
      }

      @Override
      public void forEachTraffic(Outputs.Visitor<TrafficChunk> visitor) throws IOException {
        outputs.forEachTraffic(run.id(), (chunk, value) -> visitor.visit(chunk));
      }
    };
  }
}
