package dev.cordon.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Wait;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** One command, from its HTTP request to its result, against an exec by Docker's API. */
final class CommandBenchmark {

  private static final int FIRST = 100;

  private CommandBenchmark() {}

  static void plain(Rig rig) throws Exception {
    Docker docker = rig.docker();
    Cordon cordon = rig.cordon();
    String container = docker.container();
    String run = cordon.api().submit(Samples.task(Samples.repository(rig, 1)));
    cordon.exec(run, "true");
    // Enough for the server's optimising compiler to have done most of its work.
    int warmUp = Math.max(FIRST, rig.argument(1, 4000));
    Times first = new Times("Cordon, a new server's first commands");
    for (int i = 0; i < FIRST; i++) {
      first.add(Times.of(() -> cordon.exec(run, "true")));
    }
    first.print();
    for (int i = FIRST; i < warmUp; i++) {
      cordon.exec(run, "true");
    }

    int rounds = rig.argument(0, 300);
    Race race = new Race();
    Times ours = race.enter("Cordon", () -> cordon.exec(run, "true"));
    Times theirs = race.enter("Docker's API", () -> docker.exec(container, "true"));
    race.run(0, rounds);
    Report.atMost("Cordon's median over Docker's", ours.median() / theirs.median(), 0.25);
    Report.atMost("Cordon's p99 over Docker's median", ours.p99() / theirs.median(), 1);

    List<String> stored = cordon.api().eventTypes(run);
    for (String type :
        List.of("CommandRequested", "ActionDecided", "CommandStarted", "CommandEnded")) {
      assertThat(Collections.frequency(stored, type)).as(type).isEqualTo(1 + warmUp + rounds);
    }
    cordon.discard(List.of(run));
    docker.cli("rm", "--force", container);
  }

  static void withCheckpoints(Rig rig) throws Exception {
    Docker docker = rig.docker();
    Cordon cordon = rig.cordon();
    String container = docker.container();
    String run =
        cordon
            .api()
            .submit(
                Samples.task(
                    Samples.repository(rig, 1000), "workspace", Map.of("checkpoints", true)));
    String edit = "echo more >> greeting.txt";
    for (int i = 0; i < FIRST; i++) {
      cordon.exec(run, "true");
      cordon.exec(run, edit);
    }
    awaitSnapshots(cordon, run, 1 + 2 * FIRST);

    Race race = new Race();
    Times ours = race.enterSelfTimed("Cordon", () -> afterItself(cordon, run, "true"));
    Times editing =
        race.enterSelfTimed(
            "Cordon, a command that edits a file", () -> afterItself(cordon, run, edit));
    Times theirs = race.enter("Docker's API", () -> docker.exec(container, "true"));
    race.run(0, rig.argument(0, 50));
    Report.atMost("Cordon's median over Docker's", ours.median() / theirs.median(), 1);
    Report.ratio("The same with the edit", editing.median() / theirs.median());

    cordon.discard(List.of(run));
    docker.cli("rm", "--force", container);
  }

  /**
   * A command is answered before its checkpoint is taken, and the next one waits for that. So this
   * times the second of two, and then lets its checkpoint end before another's turn.
   */
  private static Duration afterItself(Cordon cordon, String run, String command) throws Exception {
    int snapshots = cordon.api().run(run).get("snapshots").asInt();
    cordon.exec(run, command);
    Duration time = Times.of(() -> cordon.exec(run, command));
    awaitSnapshots(cordon, run, snapshots + 2);
    return time;
  }

  private static void awaitSnapshots(Cordon cordon, String run, int count) {
    Wait.until("the checkpoint", () -> cordon.api().run(run).get("snapshots").asInt() >= count);
  }
}
