package dev.cordon.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How a program ended, and all that it printed. */
record Outcome(int exitCode, String text) {
  static Outcome of(Path folder, String... command) throws IOException {
    return of(folder, Map.of(), List.of(command));
  }

  static Outcome of(Path folder, Map<String, String> variables, List<String> command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(variables);
    Process process = builder.start();
    process.getOutputStream().close();
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.onExit().join().exitValue(), text);
  }

  String succeeded() {
    assertThat(exitCode).as(text).isZero();
    return text;
  }

  String failed() {
    assertThat(exitCode).as(text).isNotZero();
    return text;
  }
}
