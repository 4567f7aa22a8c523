package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Shell.sh;

import dev.cordon.platform.blob.FolderBlobs;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.schemas.run.RunId;
import dev.cordon.system.bench.Rig;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.runs.Plan;
import dev.cordon.workspace.runs.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * Times a checkout and a capture against native git, turn by turn, on a repository of your choice.
 */
public final class WorkspaceBenchmark {
  private static final int WARM_UP = 2;

  private final Path repository;
  private final Path root;
  private final NodeDisk disk;
  private final Workspaces workspaces;
  private final Map<String, List<Double>> millis = new LinkedHashMap<>();

  private WorkspaceBenchmark(Path repository, Path root) throws IOException {
    this.repository = repository;
    this.root = root;
    disk = new NodeDisk(root.resolve("node"));
    workspaces =
        new Workspaces(
            disk.root(), disk, new FolderBlobs(root.resolve("blobs")), Transports.ANONYMOUS);
  }

  /** Takes a local repository's path and the number of rounds. */
  public static void run(Rig rig) throws Exception {
    Path repository =
        rig.path(0)
            .orElseThrow(() -> new IllegalArgumentException("Name a local repository."))
            .toRealPath();
    // Beside the repository, so that git clone can link its objects, as it does at its fastest.
    Path root = Files.createTempDirectory(repository.getParent(), "cordon-benchmark");
    try {
      new WorkspaceBenchmark(repository, root).measure(rig.argument(1, 7));
    } finally {
      Removal.remove(root);
    }
  }

  private void measure(int rounds) throws Exception {
    System.out.println(
        sh(
            repository,
            "echo $(git ls-tree -r HEAD | wc -l) files, $(git rev-list --count HEAD) commits, $(nproc) cores"));
    for (int round = 0; round < WARM_UP + rounds; round++) {
      round(round);
      if (round < WARM_UP) {
        System.out.printf(
            "Warm-up %d: ready in %.0f ms, captured in %.0f ms%n",
            round + 1, median("ready"), median("capture"));
        millis.clear();
      }
    }
    report("Workspace ready", "ready", "git clone", 1);
    report("Capture", "capture", "git add", 3);
    report("Capture, every inode changed", "capture all", "git add all", 3);
  }

  private void round(int round) throws Exception {
    RunId id = new RunId("round-" + round);
    Plan plan =
        new Plan(
            id,
            Optional.of(repository.toString()),
            "HEAD",
            false,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Map.of());
    Path clone = root.resolve("clone-" + round);
    List<Callable<?>> checkouts =
        Arrays.asList(
            () -> time("ready", () -> workspaces.prepare(plan, () -> false)),
            () -> time("git clone", () -> git(root, "git clone -q '" + repository + "' " + clone)));
    Collections.rotate(checkouts, round);
    for (Callable<?> checkout : checkouts) {
      sh(root, "sync");
      checkout.call();
    }
    // Git reads again the files of the second in which it wrote its index, until it writes one
    // later.
    sh(clone, "sleep 1; git status > /dev/null");
    sh(clone, "git ls-files | shuf -n 10 --random-source=.git/index > ../edited; sync");
    compareCaptures(
        plan, clone, "xargs -d '\\n' sed -i '$a edited' < " + root.resolve("edited"), "");
    compareCaptures(
        plan, clone, "find . -name .git -prune -o -type f -exec chmod u+r {} +", " all");
  }

  private void compareCaptures(Plan plan, Path clone, String edit, String suffix) throws Exception {
    sh(disk.project(plan.id()), edit);
    sh(clone, edit + "; sync");
    String ours = time("capture" + suffix, () -> workspaces.capture(plan, () -> false)).getTree();
    String theirs = time("git add" + suffix, () -> git(clone, "git add -A && git write-tree"));
    if (!ours.equals(theirs)) {
      throw new AssertionError("captured " + ours + ", but git wrote " + theirs);
    }
  }

  /** Git as it comes, without the settings that make the tests quick. */
  private static String git(Path folder, String command) {
    return sh(folder, "unset GIT_CONFIG_PARAMETERS; " + command);
  }

  private <T> T time(String name, Callable<T> work) throws Exception {
    long start = System.nanoTime();
    T result = work.call();
    millis
        .computeIfAbsent(name, unused -> new ArrayList<>())
        .add((System.nanoTime() - start) / 1e6);
    return result;
  }

  private double median(String name) {
    List<Double> sorted = millis.get(name).stream().sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  private void report(String title, String ours, String theirs, double target) {
    double ratio = median(ours) / median(theirs);
    System.out.printf(
        "%-30s Cordon %6.0f ms   git %6.0f ms   ratio %.2f   target %.0f: %s%n",
        title, median(ours), median(theirs), ratio, target, ratio <= target ? "met" : "missed");
  }
}
