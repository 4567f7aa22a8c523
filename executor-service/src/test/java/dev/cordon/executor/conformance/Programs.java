package dev.cordon.executor.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Builds the tests' C programs, each once, into the module's build folder. */
public final class Programs {
  private static final List<String> SANITIZERS =
      List.of("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-no-pie");

  /** Names a folder of programs that are already built, for a user who cannot build them here. */
  static final String PREBUILT = "cordon.test.programs";

  private static final Map<String, Path> BUILT = new ConcurrentHashMap<>();

  private Programs() {}

  static Path specimen() {
    String prebuilt = System.getProperty(PREBUILT);
    return prebuilt != null
        ? Path.of(prebuilt, "specimen")
        : build(
            "specimen", List.of("-static", "-pthread"), List.of(Path.of("src/test/c/specimen.c")));
  }

  /** The whole guest, under AddressSanitizer. */
  static Path sanitizedGuest() {
    try (Stream<Path> files = Files.list(Path.of("src/main/c"))) {
      return build(
          "guest-sanitized",
          SANITIZERS,
          Stream.concat(
                  files.filter(file -> file.toString().endsWith(".c")),
                  Stream.of(Path.of("src/test/c/sanitizer_options.c")))
              .toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A test in {@code src/test/c} with the named parts of the guest, under AddressSanitizer. */
  public static Path sanitizedTest(String test, String... parts) {
    return build(
        test,
        SANITIZERS,
        Stream.concat(
                Stream.of(Path.of("src/test/c", test + ".c")),
                Stream.of(parts).map(part -> Path.of("src/main/c", part + ".c")))
            .toList());
  }

  /** Runs a program on the node, and fails with what it said unless it succeeds. */
  public static String run(ProcessBuilder program) {
    try {
      Process process = program.redirectErrorStream(true).start();
      process.getOutputStream().close();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("%s said: %s", program.command().get(0), said).isZero();
      return said;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Test processes run side by side, and none may use a program that another is still linking. */
  private static Path ownFolder() {
    try {
      return Files.createDirectories(
          Path.of("target", "programs-" + ProcessHandle.current().pid()).toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path build(String name, List<String> options, List<Path> sources) {
    return BUILT.computeIfAbsent(
        name,
        unused -> {
          Path program = ownFolder().resolve(name);
          List<String> words =
              new ArrayList<>(
                  List.of(
                      "cc",
                      "-D_GNU_SOURCE",
                      "-Wall",
                      "-Wextra",
                      "-Werror",
                      "-Isrc/main/c",
                      "-o",
                      program.toString()));
          words.addAll(options);
          sources.forEach(source -> words.add(source.toString()));
          run(new ProcessBuilder(words));
          return program;
        });
  }
}
