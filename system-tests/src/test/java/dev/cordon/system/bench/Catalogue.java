package dev.cordon.system.bench;

import dev.cordon.system.audit.ReplayBenchmark;
import dev.cordon.system.egress.EgressBenchmark;
import dev.cordon.system.keeping.SnapshotBenchmark;
import dev.cordon.system.workspace.WorkspaceBenchmark;
import java.util.List;

/** Every benchmark, by the name that {@code scripts/bench} knows it by. */
final class Catalogue {
  /** {@code arguments} is for the usage text. */
  record Entry(String name, String arguments, String title, Benchmark benchmark) {}

  /** The rows of the table in docs/performance.md, which run in this order when none is named. */
  static final List<Entry> TABLE =
      List.of(
          new Entry("command", "[ROUNDS [WARM_UP]]", "An allowed `true`", CommandBenchmark::plain),
          new Entry(
              "checkpoint",
              "[ROUNDS]",
              "The same with checkpoints, on 1,000 files",
              CommandBenchmark::withCheckpoints),
          new Entry("task", "[ROUNDS]", "A task to its first result", TaskBenchmark::run),
          new Entry(
              "project",
              "[ROUNDS [FOLDER COMMAND]]",
              "A project's build and tests",
              ProjectBenchmark::run),
          new Entry("sandboxes", "[COUNT]", "Many live sandboxes", SandboxesBenchmark::run),
          new Entry(
              "growth",
              "[ROUNDS]",
              "Ten times the commands, output or files",
              GrowthBenchmark::run),
          new Entry("cli", "[ROUNDS]", "The command line against srt", CliBenchmark::run),
          new Entry("start", "[ROUNDS]", "`cordon up`, and memory when idle", StartBenchmark::run),
          new Entry(
              "closed-runs", "[RUNS]", "Ten times the closed runs", ClosedRunsBenchmark::run));

  static final List<Entry> PARTS =
      List.of(
          new Entry("snapshot", "[FILES]", "Snapshots against git and cp", SnapshotBenchmark::run),
          new Entry(
              "workspace",
              "REPOSITORY [ROUNDS]",
              "A checkout and a capture against git",
              WorkspaceBenchmark::run),
          new Entry("egress", "[ROUNDS]", "npm and a download by the proxy", EgressBenchmark::run),
          new Entry(
              "replay", "[EVENTS [ROUNDS]]", "`audit replay` against kcat", ReplayBenchmark::run));

  private Catalogue() {}
}
