package dev.cordon.executor.command;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables that a run's driver gave for every command. Only the node has their values. */
public final class Variables {
  private final Path folder;
  private final Path file;

  public Variables(NodeDisk disk, RunId run) {
    folder = disk.egress(run);
    file = disk.variables(run);
  }

  /** Takes them as {@link CommandInputs} writes them. */
  public void keep(byte[] values) throws IOException {
    Disk.privateFolder(folder);
    Disk.write(file, values);
  }

  /** A command's own inputs over these, unless the node lacks one that the log names. */
  Optional<CommandInputs> under(CommandInputs own, Run run, CommandRequested request)
      throws IOException {
    List<String> names =
        run.keeping().variables().stream().filter(request.getEnvNames()::contains).toList();
    if (names.isEmpty()) {
      return Optional.of(own);
    }
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Map<String, String> env = new HashMap<>(CommandInputs.parse(Files.readAllBytes(file)).env());
    env.keySet().retainAll(names);
    env.putAll(own.env());
    return Optional.of(CommandInputs.of(env, own.stdin()))
        .filter(unused -> env.keySet().containsAll(names));
  }
}
