package dev.cordon.schemas.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where in a run's folder, and so in its snapshots, a checkout lies. */
public final class Checkouts {
  /** The names that lead to the sandbox's {@code /workspace}. */
  public static final List<String> WORKSPACE = List.of("workspace");

  /** The names that lead to its home. */
  public static final List<String> HOME = List.of("executor", "sandbox", "home");

  private Checkouts() {}

  /**
   * The names that lead to a folder, with one byte in each character. None for a folder that does
   * not outlast its sandbox, nor for the home itself, which holds the agent's logins.
   */
  public static Optional<List<String>> placeOf(SandboxPath folder) {
    return under(WORKSPACE, folder.below(SandboxPath.WORKSPACE))
        .or(() -> under(HOME, folder.inHome()));
  }

  private static Optional<List<String>> under(List<String> top, Optional<String> below) {
    return below
        .filter(path -> !path.isEmpty())
        .map(path -> new String(path.getBytes(UTF_8), ISO_8859_1).split("/", -1))
        .map(names -> Stream.concat(top.stream(), Stream.of(names)).toList());
  }
}
