package dev.cordon.executor.agent;

import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.schemas.run.SandboxPath;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes a command's output, and passes all else that it does on to its record. */
abstract class Overhearing implements CommandListener {
  final CommandListener recording;

  Overhearing(CommandListener recording) {
    this.recording = recording;
  }

  @Override
  public void started(int pid) {
    recording.started(pid);
  }

  @Override
  public final CompletableFuture<GateAnswer> ask(Exec exec) {
    return recording.ask(exec);
  }

  @Override
  public final void executed(List<Exec> execs) {
    recording.executed(execs);
  }

  @Override
  public final void read(List<SandboxPath> files) {
    recording.read(files);
  }
}
