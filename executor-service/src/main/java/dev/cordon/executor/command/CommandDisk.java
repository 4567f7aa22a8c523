package dev.cordon.executor.command;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What the executor keeps on disk about a run's commands: their inputs, and which have begun. */
public final class CommandDisk {
  private final Path folder;
  private final Function<String, Path> notes;

  public CommandDisk(NodeDisk disk, RunId run) {
    folder = disk.commands(run);
    notes = command -> disk.begun(run, command);
  }

  /** Keeps inputs under their digest, where the command's event will look for them. */
  public void keep(byte[] inputs) throws IOException {
    Disk.write(Disk.privateFolder(folder).resolve(nameOf(Digest.of(inputs))), inputs);
  }

  /** A command's inputs, unless they are not here as its event describes them. */
  Optional<CommandInputs> inputsOf(CommandRequested request) throws IOException {
    if (request.getInputs().isEmpty()) {
      return Optional.of(CommandInputs.NONE);
    }
    Digest digest = Digest.parse(request.getInputs().get().getDigest());
    Path file = folder.resolve(nameOf(digest));
    return Files.exists(file)
        ? Optional.of(Files.readAllBytes(file))
            .filter(bytes -> Digest.of(bytes).equals(digest))
            .map(CommandInputs::parse)
        : Optional.empty();
  }

  /** Notes, on disk, that a command is about to start. Only the first call for it says yes. */
  boolean begin(String command) throws IOException {
    Disk.privateFolder(folder);
    return Disk.mark(notes.apply(command));
  }

  boolean hasBegun(String command) {
    return Files.exists(notes.apply(command));
  }

  private static String nameOf(Digest digest) {
    return "inputs-" + digest.hex();
  }
}
