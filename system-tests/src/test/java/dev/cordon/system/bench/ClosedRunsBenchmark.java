package dev.cordon.system.bench;

import dev.cordon.system.harness.Tasks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Two homes, of which one has closed ten times the runs of the other. */
final class ClosedRunsBenchmark {
  private static final int AT_ONCE = 8;
  private static final int ROUNDS = 3;
  private static final int LISTINGS = 60;

  /** What two equal homes may differ by, from one start to the next. */
  private static final double SAME = 1.1;

  /** A home, and what its starts showed. */
  private static final class History {
    final Path home;
    final Times listing;
    double megabytes;

    History(Path home, int runs) {
      this.home = home;
      listing = new Times("a page of the list, at %,d runs".formatted(runs));
    }

    Duration visit(Installed cordon, int page) throws Exception {
      long start = System.nanoTime();
      try (Cordon server = cordon.up(home)) {
        Duration up = Duration.ofNanos(System.nanoTime() - start);
        for (int i = 0; i < LISTINGS; i++) {
          listing.add(Times.of(() -> server.api().get("/v1/runs?limit=" + page).expect(200)));
        }
        megabytes += Installed.residentMegabytes(server) / ROUNDS;
        return up;
      }
    }
  }

  private ClosedRunsBenchmark() {}

  static void run(Rig rig) throws Exception {
    rig.stopCordon();
    int runs = rig.argument(0, 30);
    Installed cordon = Installed.of(rig);
    History few = new History(rig.folder("few"), runs);
    History many = new History(rig.folder("many"), 10 * runs);
    double once = fill(cordon, few.home, runs);
    double tenfold = fill(cordon, many.home, 10 * runs);

    int page = Math.min(runs, 100); // Full in both homes.
    Race race = new Race();
    Times upFew =
        race.enterSelfTimed("up, at %,d runs".formatted(runs), () -> few.visit(cordon, page));
    Times upMany =
        race.enterSelfTimed("up, at %,d runs".formatted(10 * runs), () -> many.visit(cordon, page));
    race.run(0, ROUNDS);
    List.of(few.listing, many.listing).forEach(Times::print);
    Report.figure("resident, in MB", "%.0f and %.0f".formatted(few.megabytes, many.megabytes));
    Report.atMost("ten times the runs: time to close them", tenfold / once, 10);
    Report.atMost("start", upMany.median() / upFew.median(), SAME);
    Report.atMost("listing", many.listing.median() / few.listing.median(), SAME);
    Report.atMost("memory", many.megabytes / few.megabytes, SAME);
  }

  /** Takes runs of one command from their task to their signed bundle, a few at a time. */
  static void close(Cordon server, int runs) {
    Map<String, Object> task = Tasks.of("commands", List.of("true"));
    Deque<String> open = new ArrayDeque<>();
    for (int i = 0; i < runs; i++) {
      if (open.size() == AT_ONCE) {
        server.api().awaitClosed(open.remove(), "unchanged");
      }
      open.add(server.api().submit(task));
    }
    open.forEach(run -> server.api().awaitClosed(run, "unchanged"));
  }

  private static double fill(Installed cordon, Path home, int runs) throws Exception {
    try (Cordon server = cordon.up(home)) {
      double seconds = Times.of(() -> close(server, runs)).toMillis() / 1e3;
      Report.figure("closing %,d runs".formatted(runs), "%.1f s".formatted(seconds));
      return seconds;
    }
  }
}
