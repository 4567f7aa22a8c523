package dev.cordon.system.keeping;

import dev.cordon.platform.snapshot.SnapshotDiff;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.schemas.run.RunId;
import dev.cordon.system.bench.Rig;
import dev.cordon.workspace.snapshot.Restorer;
import dev.cordon.workspace.snapshot.Walk;
import dev.cordon.workspace.snapshot.Watchdog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;

/** Times snapshots of a made-up checkout against native git and cp, turn by turn. */
public final class SnapshotBenchmark {
  private static final int WARM_UP = 5;
  private static final int ROUNDS = 9;

  private final Map<String, List<Double>> millis = new LinkedHashMap<>();
  private final Path root;
  private final Path project;
  private final SnapshotStore store;

  private SnapshotBenchmark(Path root) throws IOException {
    this.root = root;
    project = Files.createDirectories(root.resolve("run/workspace/project"));
    store = new SnapshotStore(root);
  }

  /** Takes the number of files, each of 4 KiB. */
  public static void run(Rig rig) throws Exception {
    new SnapshotBenchmark(rig.folder("snapshots")).measure(rig.argument(0, 1000));
  }

  private void measure(int files) throws Exception {
    for (int i = 0; i < files; i++) {
      write(i);
    }
    sh("git init -q --bare ../../../git && git --git-dir ../../../git --work-tree . add -A");
    for (int round = 0; round < WARM_UP + ROUNDS; round++) {
      Path owner = store.of(new RunId("r" + round));
      Stored first = time("first snapshot", () -> take(owner, Optional.empty()));
      for (int i = 0; i < 10; i++) {
        write(i * (files / 10));
      }
      Stored next = time("checkpoint of ten edits", () -> take(owner, Optional.of(first)));
      time(
          "git add -A && git write-tree",
          () -> sh("export GIT_DIR=../../../git GIT_WORK_TREE=.; git add -A && git write-tree"));
      time("restore", () -> restore(owner, next));
      time("cp -a", () -> sh("cp -a . ../../../copy"));
      sh(
          "diff -r ../../../copy ../../../restored/workspace/project && rm -r ../../../copy ../../../restored");
    }
    millis.forEach(
        (what, all) ->
            System.out.printf(
                "%-30s %8.1f ms%n",
                what, all.stream().skip(WARM_UP).sorted().toList().get(ROUNDS / 2)));
  }

  private Stored take(Path owner, Optional<Stored> before) throws IOException {
    Watchdog watchdog = new Watchdog(Duration.ofMinutes(1));
    try (SnapshotReader reader = store.reader(owner);
        SnapshotWriter writer = store.writer(owner)) {
      Walk walk = new Walk(reader, writer, path -> true, Optional.of(watchdog), () -> false);
      Stored taken = watchdog.supervise(() -> walk.take(root.resolve("run"), before).root());
      SnapshotDiff.between(
          reader, SnapshotStore.PROJECT, before.orElse(taken), taken, (path, old, now) -> {});
      return taken;
    }
  }

  private Path restore(Path owner, Stored snapshot) throws IOException {
    Path folder = Files.createDirectory(root.resolve("restored"));
    try (SnapshotReader reader = store.reader(owner)) {
      new Restorer(reader, () -> false).restore(snapshot, folder);
    }
    return folder;
  }

  private void write(int file) throws IOException {
    Path folder = Files.createDirectories(project.resolve("folder" + file / 10));
    Files.writeString(
        folder.resolve("file" + file), UUID.randomUUID().toString().substring(4).repeat(128));
  }

  private int sh(String script) throws IOException, InterruptedException {
    int code =
        new ProcessBuilder("sh", "-c", script)
            .directory(project.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
            .waitFor();
    if (code != 0) {
      throw new IOException(script + " exited with " + code);
    }
    return code;
  }

  private <T> T time(String what, Callable<T> work) throws Exception {
    long began = System.nanoTime();
    T result = work.call();
    millis
        .computeIfAbsent(what, unused -> new ArrayList<>())
        .add((System.nanoTime() - began) / 1e6);
    return result;
  }
}
