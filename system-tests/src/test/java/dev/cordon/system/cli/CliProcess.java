package dev.cordon.system.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cordon.platform.value.ShellWords;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.ClassArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged {@code cordon} command as a process, with or without a pseudo-terminal. */
record CliProcess(Process process, Path stdout, Path stderr) implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Starts the command in {@code folder}, whose subfolder {@code home} is its CORDON_HOME. */
  static CliProcess start(Path folder, boolean onTerminal, String... arguments) throws IOException {
    return startIn(folder, onTerminal ? "exec %s" : "", arguments);
  }

  /** With {@code shell}, on a pseudo-terminal and in that text, in place of its {@code %s}. */
  static CliProcess startIn(Path folder, String shell, String... arguments) throws IOException {
    List<String> command = Checkout.java("-jar", Checkout.CLI_JAR.toString());
    command.addAll(List.of(arguments));
    if (!shell.isEmpty()) {
      // Tests that run as a background job inherit an ignored SIGINT, and ^C would do nothing.
      String text = shell.replace("%s", ShellWords.command(command));
      command = List.of("env", "--default-signal", "script", "-qefc", text, "/dev/null");
    }
    Path stdout = Files.createTempFile(folder, "stdout", null);
    Path stderr = Files.createTempFile(folder, "stderr", null);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("CORDON_") || name.equals("NO_COLOR"));
    builder.environment().put("CORDON_HOME", folder.resolve("home").toString());
    builder
        .environment()
        .put(
            "CORDON_JAVA_OPTIONS",
            "-XX:TieredStopAtLevel=1 " + ClassArchive.option(Checkout.SERVER_JAR));
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().put("TERM", "xterm");
    builder.environment().put("SHELL", "/bin/sh");
    return new CliProcess(builder.start(), stdout, stderr);
  }

  CliProcess exits(int code) throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    close();
    assertThat(ended).as("ended, after:%n%s%s", out(), err()).isTrue();
    assertThat(process.exitValue()).as("the exit code, after:%n%s%s", out(), err()).isEqualTo(code);
    return this;
  }

  CliProcess shows(String text) throws IOException {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || out().contains(text));
    assertThat(out()).as(err()).contains(text);
    return this;
  }

  CliProcess type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  String out() throws IOException {
    return new String(Files.readAllBytes(stdout), UTF_8);
  }

  String err() throws IOException {
    return new String(Files.readAllBytes(stderr), UTF_8);
  }

  /** Standard output, which must be one JSON value and nothing else. */
  JsonNode json() throws IOException {
    return JsonMapper.shared().readTree(out());
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
