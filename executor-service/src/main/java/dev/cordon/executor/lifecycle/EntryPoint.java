package dev.cordon.executor.lifecycle;

import dev.cordon.schemas.run.SandboxPath;
import java.util.List;

/** The program that an image names, and the folder in which it starts. */
public record EntryPoint(List<String> words, SandboxPath cwd) {
  public EntryPoint {
    words = List.copyOf(words);
  }
}
