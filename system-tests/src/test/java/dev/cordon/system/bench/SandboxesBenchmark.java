package dev.cordon.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Many live sandboxes, a tenth of which issue commands as fast as they are answered. */
final class SandboxesBenchmark {
  @FunctionalInterface
  private interface Exec {
    void in(String sandbox) throws IOException;
  }

  /** Megabytes in the sandboxes' own processes, in the server, and in the kernel. */
  private record Memory(double processes, double server, double kernel) {
    static Memory of(Cordon cordon) throws IOException {
      double processes = 0;
      for (ProcessHandle process : cordon.process().descendants().toList()) {
        processes += megabytes(process.pid() + "/smaps_rollup", "Pss");
      }
      return new Memory(
          processes,
          megabytes(cordon.process().pid() + "/status", "VmRSS"),
          megabytes("meminfo", "SUnreclaim|KernelStack|PageTables|Percpu"));
    }

    private static double megabytes(String file, String labels) throws IOException {
      return Files.readAllLines(Path.of("/proc", file)).stream()
          .filter(line -> line.matches("(" + labels + "):.*"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
          .sum();
    }
  }

  private SandboxesBenchmark() {}

  static void run(Rig rig) throws Exception {
    int count = rig.argument(0, 200);
    int busy = Math.max(1, count / 10);
    Docker docker = rig.docker();
    Cordon cordon = rig.cordon();
    List<String> containers = new ArrayList<>();
    while (containers.size() < busy) {
      containers.add(docker.container());
    }

    Repo repo = Samples.repository(rig, 1);
    Memory before = Memory.of(cordon);
    List<String> runs = new ArrayList<>();
    while (runs.size() < count) {
      runs.add(cordon.api().submit(Samples.task(repo)));
      cordon.exec(runs.get(runs.size() - 1), "true");
    }
    report(before, Memory.of(cordon), count);

    Race race = new Race();
    Times ours =
        race.enterSelfTimed(
            "Cordon, time over commands",
            () -> perCommand(runs.subList(0, busy), 25, run -> cordon.exec(run, "true")));
    Times theirs =
        race.enterSelfTimed(
            "Docker's API, time over commands",
            () -> perCommand(containers, 3, container -> docker.exec(container, "true")));
    race.run(1, 5);
    Report.figure(
        "Commands a second",
        "%.0f against %.0f".formatted(1000 / ours.median(), 1000 / theirs.median()));
    Report.atLeast("Cordon's rate over Docker's", theirs.median() / ours.median(), 4);

    for (String run : runs) {
      cordon.exec(run, "true");
      assertThat(cordon.api().run(run).at("/sandbox/sandbox").asInt()).as("sandboxes").isOne();
    }
    cordon.discard(runs);
    containers.forEach(container -> docker.cli("rm", "--force", container));
  }

  private static void report(Memory before, Memory after, int count) {
    double processes = (after.processes() - before.processes()) / count;
    double server = Math.max(0, after.server() - before.server()) / count;
    double kernel = Math.max(0, after.kernel() - before.kernel()) / count;
    Report.figure(
        "MB in its processes, the server and the kernel",
        "%.2f, %.2f and %.2f".formatted(processes, server, kernel));
    Report.atMost("MB for each idle sandbox", processes + server + kernel, 5);
  }

  /** Has each sandbox run so many commands in a row, all at once. Any error ends the benchmark. */
  private static Duration perCommand(List<String> sandboxes, int each, Exec exec) throws Exception {
    List<Callable<Void>> clients = new ArrayList<>();
    for (String sandbox : sandboxes) {
      clients.add(
          () -> {
            for (int i = 0; i < each; i++) {
              exec.in(sandbox);
            }
            return null;
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      return Times.of(
              () -> {
                for (Future<Void> client : threads.invokeAll(clients)) {
                  client.get();
                }
              })
          .dividedBy((long) each * sandboxes.size());
    } finally {
      threads.shutdownNow();
    }
  }
}
