package dev.cordon.executor.sandbox;

import java.util.List;

/** A live process, and the command that it descends from. Its words are cut at 512 bytes. */
public record SandboxProcess(Command command, int pid, int parent, List<String> arguments) {
  public SandboxProcess {
    arguments = List.copyOf(arguments);
  }
}
