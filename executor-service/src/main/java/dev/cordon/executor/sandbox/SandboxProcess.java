package dev.cordon.executor.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** A live process, and the command that it descends from. Its words are cut at 512 bytes. */
public record SandboxProcess(Command command, int pid, int parent, List<String> arguments) {
  public SandboxProcess {
    arguments = List.copyOf(arguments);
  }

  /** Whether its words are long enough to have been cut. */
  public boolean mayBeCut() {
    return String.join(" ", arguments).getBytes(UTF_8).length >= 500;
  }
}
