package dev.cordon.system.bench;

import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** From sending a task to its first command's result, against a clone and a container. */
final class TaskBenchmark {
  private static final int WARM_UP = 20;

  private TaskBenchmark() {}

  static void run(Rig rig) throws Exception {
    Docker docker = rig.docker();
    Cordon cordon = rig.cordon();
    Repo repo = Samples.repository(rig, 1000);
    for (int i = 0; i < WARM_UP; i++) {
      firstResult(cordon, repo);
    }
    Race race = new Race();
    Times ours = race.enterSelfTimed("Cordon", () -> firstResult(cordon, repo));
    Times theirs =
        race.enterSelfTimed(
            "git clone and docker run", () -> cloneAndRun(docker, repo, rig.folder("clone")));
    race.run(1, rig.argument(0, 15));
    Report.atMost("Cordon's median over theirs", ours.median() / theirs.median(), 0.5);
  }

  static Duration firstResult(Cordon cordon, Repo repo) throws Exception {
    List<String> runs = new ArrayList<>();
    Duration time =
        Times.of(
            () -> {
              runs.add(cordon.api().submit(Samples.task(repo)));
              cordon.exec(runs.get(0), "true");
            });
    cordon.discard(runs);
    return time;
  }

  /** As with Cordon's sandbox, removing the container and the files does not count. */
  private static Duration cloneAndRun(Docker docker, Repo repo, Path clone) throws Exception {
    String name = clone.getFileName().toString();
    Duration time =
        Times.of(
            () -> {
              repo.git("clone", "-q", ".", clone.toString());
              docker.cli(
                  "run",
                  "--name=" + name,
                  "--network=none",
                  "--volume=" + clone + ":/workspace",
                  docker.image(),
                  "true");
            });
    docker.cli("rm", name);
    Programs.run(clone.getParent(), "rm", "-rf", name);
    return time;
  }
}
