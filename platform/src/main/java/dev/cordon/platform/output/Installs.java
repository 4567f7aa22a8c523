package dev.cordon.platform.output;

import dev.cordon.platform.log.Outputs;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.LockfileChange;
import dev.cordon.schemas.avro.ScriptRun;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the records of a run's installs by command. */
public final class Installs {
  /**
   * What one command fetched, ran and locked.
   *
   * @param command empty for what could not be tied to a command
   */
  public record Install(
      Optional<String> command,
      List<InstallRecord> packages,
      List<ScriptRun> scripts,
      List<LockfileChange> lockfiles) {}

  private final Map<Optional<String>, Install> byCommand = new LinkedHashMap<>();

  private Installs() {}

  public static List<Install> of(Run run, Outputs outputs) throws IOException {
    Installs installs = new Installs();
    outputs.forEachTraffic(run.id(), (chunk, value) -> installs.add(chunk));
    return List.copyOf(installs.byCommand.values());
  }

  private void add(TrafficChunk chunk) {
    chunk.getInstalls().forEach(file -> by(file.getCommand()).packages().add(file));
    chunk
        .getScripts()
        .forEach(script -> by(Optional.of(script.getCommand())).scripts().add(script));
    chunk.getLockfiles().forEach(change -> by(change.getCommand()).lockfiles().add(change));
  }

  private Install by(Optional<String> command) {
    return byCommand.computeIfAbsent(
        command,
        unused -> new Install(command, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
  }
}
