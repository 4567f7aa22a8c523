package dev.cordon.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code cordon up} on a new home, against a JVM with the same options that starts only Kafka. */
final class StartBenchmark {
  private static final Duration IDLE = Duration.ofSeconds(5);
  private static final String ARCHIVE = "-XX:SharedArchiveFile=";

  private StartBenchmark() {}

  static void run(Rig rig) throws Exception {
    rig.stopCordon();
    Installed cordon = Installed.of(rig);
    List<String> java;
    try (Cordon server = cordon.up(rig.folder("home"))) {
      java = javaOf(server);
      ClosedRunsBenchmark.close(server, 1);
      Thread.sleep(IDLE.toMillis());
      Report.atMost("resident when idle, in MB", Installed.residentMegabytes(server), 700);
    }
    List<String> plain = java.stream().filter(word -> !word.startsWith(ARCHIVE)).toList();
    assertThat(plain).as("the server had an archive").isNotEqualTo(java);

    Race race = new Race();
    Times up = race.enterSelfTimed("cordon up", () -> up(rig, cordon));
    Times first =
        race.enterSelfTimed("cordon up, no archives", () -> up(rig, cordon.withoutArchives()));
    Times broker = race.enterSelfTimed("the broker", () -> broker(rig, plain));
    Times archived =
        race.enterSelfTimed("the broker, with Cordon's archive", () -> broker(rig, java));
    race.run(0, rig.argument(0, 5));
    Report.atMost("up / broker", up.median() / broker.median(), 2.5);
    Report.atMost("up / broker, neither with archives", first.median() / broker.median(), 2.5);
    Report.atMost("up / broker, both with archives", up.median() / archived.median(), 2.5);
  }

  private static Duration up(Rig rig, Installed cordon) throws Exception {
    Path home = rig.folder("home");
    try {
      return Times.of(() -> cordon.run(home, "up", "--detach", "--port", "0"));
    } finally {
      cordon.run(home, "down");
    }
  }

  private static Duration broker(Rig rig, List<String> java) throws Exception {
    List<String> command = new ArrayList<>(java);
    command.addAll(List.of(BareBroker.class.getName(), rig.folder("broker").toString()));
    long start = System.nanoTime();
    Process broker = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = broker.inputReader().readLine();
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    assertThat(said).startsWith("127.0.0.1:");
    assertThat(broker.waitFor()).isZero();
    return time;
  }

  /** A server's command line up to its main class, with the benchmarks' classes added. */
  private static List<String> javaOf(Cordon server) throws IOException {
    Path line = Path.of("/proc/" + server.process().pid() + "/cmdline");
    List<String> words = List.of(Files.readString(line).split("\0", -1));
    int jar = words.indexOf("-cp") + 1;
    List<String> java = new ArrayList<>(words.subList(0, jar));
    java.add(
        words.get(jar)
            + File.pathSeparator
            + Checkout.ROOT.resolve("system-tests/target/test-classes"));
    return java;
  }
}
