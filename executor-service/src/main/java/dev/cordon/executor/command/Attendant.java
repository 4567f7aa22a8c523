package dev.cordon.executor.command;

import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.schemas.avro.OutputChunk;
import java.util.function.Supplier;

/** A part of the node that has a hand in one command: an agent's program, or its shell call. */
public interface Attendant {
  /** For a command that only the record follows. */
  Attendant NONE = new Attendant() {};

  /** What to start, given what would be started otherwise. */
  default CommandSpec spec(Supplier<CommandSpec> usual) {
    return usual.get();
  }

  /** Stands between the command and its record. */
  default CommandListener listener(CommandListener recording) {
    return recording;
  }

  /** Hears output as it goes on the record: masked, and within the output limit. */
  default void kept(OutputChunk chunk) {}

  /** The command's first process has ended, and its record is still open. */
  default void ending(Execution execution) {}
}
