package dev.cordon.system.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs Bash, and through it native git, with none of this machine's git settings. */
final class Shell {
  private Shell() {}

  /** Runs a script that must succeed, and returns its output without the last line end. */
  static String sh(Path folder, String script) {
    try {
      Path output = Files.createTempFile("shell", ".out");
      try {
        ProcessBuilder bash =
            new ProcessBuilder("bash", "-euo", "pipefail", "-c", "eval \"$(cat)\"");
        bash.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output.toFile());
        isolate(bash.environment());
        Process process = bash.start();
        try (OutputStream in = process.getOutputStream()) {
          in.write(script.getBytes(UTF_8));
        }
        int exit = process.waitFor();
        String said = new String(Files.readAllBytes(output), UTF_8).stripTrailing();
        if (exit != 0) {
          throw new AssertionError("%s%nended with %d, and said%n%s".formatted(script, exit, said));
        }
        return said;
      } finally {
        Files.delete(output);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static void isolate(Map<String, String> environment) {
    environment.keySet().removeIf(name -> name.startsWith("GIT_") || name.startsWith("XDG_"));
    environment.put("HOME", "/nonexistent");
    environment.put("LC_ALL", "C");
    environment.put("GIT_CONFIG_NOSYSTEM", "1");
    environment.put(
        "GIT_CONFIG_PARAMETERS",
        "'init.defaultBranch=main' 'core.safecrlf=false' 'protocol.file.allow=always'"
            + " 'advice.detachedHead=false' 'core.fsync=none'");
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      environment.put("GIT_" + role + "_NAME", "Tester");
      environment.put("GIT_" + role + "_EMAIL", "tester@example.com");
    }
  }
}
