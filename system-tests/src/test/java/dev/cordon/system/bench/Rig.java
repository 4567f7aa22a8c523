package dev.cordon.system.bench;

import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What benchmarks share. Each part is made when it is first asked for. */
public final class Rig implements AutoCloseable {
  private static final Path TOOLS = Checkout.ROOT.resolve("system-tests/npm/bench");

  private final Path root = Files.createTempDirectory("cordon-bench");
  private final List<String> arguments;
  private Cordon cordon;
  private Docker docker;

  Rig(List<String> arguments) throws IOException {
    this.arguments = arguments;
  }

  /** A word after the benchmark's name on the command line, from 0. */
  public Optional<String> argument(int index) {
    return arguments.stream().skip(index).findFirst();
  }

  public int argument(int index, int otherwise) {
    return argument(index).map(Integer::parseInt).orElse(otherwise);
  }

  /** A path on the command line, which is relative to where the script was called. */
  public Optional<Path> path(int index) {
    return argument(index).map(Path.of(System.getProperty("bench.from", ""))::resolve);
  }

  /** A new folder, which is removed at the end. */
  public Path folder(String name) throws IOException {
    return Files.createTempDirectory(root, name);
  }

  /** A server that stays up, and warm, from one benchmark to the next. */
  public Cordon cordon() throws IOException {
    if (cordon == null) {
      cordon = Cordon.up(folder("home"));
    }
    return cordon;
  }

  /** For a benchmark that starts servers of its own, and wants the machine to itself. */
  public void stopCordon() {
    if (cordon != null) {
      cordon.close();
      cordon = null;
    }
  }

  public Docker docker() throws IOException {
    if (docker == null) {
      docker = Docker.start();
    }
    return docker;
  }

  /** The {@code node_modules} of the benchmarks' pinned packages, which no test installs. */
  public Path packages() {
    Path installed = TOOLS.resolve("node_modules");
    if (installed.resolve(".package-lock.json").toFile().lastModified()
        < TOOLS.resolve("package-lock.json").toFile().lastModified()) {
      Programs.run(TOOLS, "npm", "ci", "--silent");
    }
    return installed;
  }

  @Override
  public synchronized void close() {
    try (Docker engine = docker) {
      stopCordon();
    } finally {
      docker = null;
      Programs.run(root.getParent(), "rm", "-rf", root.toString());
    }
  }
}
