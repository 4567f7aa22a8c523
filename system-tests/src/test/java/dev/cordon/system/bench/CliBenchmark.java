package dev.cordon.system.bench;

import dev.cordon.system.harness.Programs;
import java.nio.file.Path;

/** Whole processes, from the launcher to the exit, against Anthropic's sandbox runtime. */
final class CliBenchmark {
  private static final int LISTED = 20;
  private static final int COMMANDS_BEFORE = 200;

  private CliBenchmark() {}

  static void run(Rig rig) throws Exception {
    rig.stopCordon();
    String srt = rig.packages().resolve(".bin/srt").toString();
    Path empty = rig.folder("srt");
    Installed cordon = Installed.of(rig);
    try (Cordon server = cordon.up(rig.folder("home"))) {
      ClosedRunsBenchmark.close(server, LISTED - 1);
      String run = server.api().submit(Samples.task(Samples.repository(rig, 10)));
      server.api().await(run, "running");
      for (int i = 0; i < COMMANDS_BEFORE; i++) {
        server.exec(run, "true");
      }
      Race race = new Race();
      Times ls = race.enter("cordon ls", () -> cordon.run(server.home(), "ls"));
      Times exec =
          race.enter(
              "cordon exec RUN -- true",
              () -> cordon.run(server.home(), "exec", run, "--", "true"));
      // With a home that has no settings, it has its defaults.
      Times peer =
          race.enter(
              "srt -c true", () -> Programs.run(empty, "env", "HOME=" + empty, srt, "-c", "true"));
      race.run(3, rig.argument(0, 15));
      Report.atMost("ls / srt", ls.median() / peer.median(), 0.75);
      Report.atMost("exec / srt", exec.median() / peer.median(), 0.75);
    }
  }
}
