package dev.cordon.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import java.util.Map;
import java.util.function.Consumer;

/** Whole runs, from the task to the signed bundle, with some work and with ten times as much. */
final class GrowthBenchmark {
  @FunctionalInterface
  private interface Sized {
    Times.Work of(int size) throws Exception;
  }

  private GrowthBenchmark() {}

  static void run(Rig rig) throws Exception {
    Cordon cordon = rig.cordon();
    Repo small = Samples.repository(rig, 1);
    int rounds = rig.argument(0, 3);
    compare(
        "commands", 100, rounds, count -> whole(cordon, small, run -> repeat(cordon, run, count)));
    compare(
        "MB of output", 5, rounds, size -> whole(cordon, small, run -> print(cordon, run, size)));
    compare(
        "files",
        1000,
        rounds,
        count -> whole(cordon, Samples.repository(rig, count), run -> repeat(cordon, run, 1)));
  }

  private static void compare(String unit, int size, int rounds, Sized work) throws Exception {
    Race race = new Race();
    Times once = race.enter("%,d %s".formatted(size, unit), work.of(size));
    Times tenfold = race.enter("%,d %s".formatted(10 * size, unit), work.of(10 * size));
    race.run(0, rounds);
    Report.atMost("The larger over the smaller", tenfold.median() / once.median(), 10);
  }

  private static Times.Work whole(Cordon cordon, Repo repo, Consumer<String> commands) {
    Api api = cordon.api();
    return () -> {
      String run = api.submit(Samples.task(repo, "limits", Map.of("output", "128m")));
      commands.accept(run);
      api.finish(run);
      api.approveNext(run);
      api.awaitClosed(run, "delivered");
    };
  }

  private static void repeat(Cordon cordon, String run, int count) {
    for (int i = 0; i < count; i++) {
      cordon.exec(run, "echo " + i + " >> greeting.txt");
    }
  }

  private static void print(Cordon cordon, String run, int megabytes) {
    int bytes = megabytes * 1_000_000;
    String command = "seq 100000000 | head -c " + bytes;
    assertThat(cordon.exec(run, command).get("stdout").asString().length()).isEqualTo(bytes);
    repeat(cordon, run, 1);
  }
}
