package dev.cordon.system.cluster;

import dev.cordon.system.harness.Checkout;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the programs that {@code scripts/test} installs. */
public final class Tool {
  private Tool() {}

  public static String named(String name) {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    Stream<String> postgres =
        Stream.of(Objects.requireNonNullElse(versions, new File[0]))
            .sorted(Comparator.reverseOrder())
            .map(version -> version + "/bin");
    return Stream.of(
            Stream.of(Checkout.ROOT.resolve("system-tests/conda/bin").toString()),
            postgres,
            Stream.of(System.getenv("PATH").split(":", -1)),
            Stream.of("/usr/sbin"))
        .flatMap(folders -> folders)
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is missing; scripts/test installs it"))
        .toString();
  }
}
