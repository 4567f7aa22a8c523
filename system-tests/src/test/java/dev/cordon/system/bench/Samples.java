package dev.cordon.system.bench;

import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;

/** What the benchmarks work on. */
final class Samples {
  private Samples() {}

  /** A packed repository of so many text files of 4 KiB, ten to a folder. */
  static Repo repository(Rig rig, int files) throws IOException {
    Path root = rig.folder("repo");
    Random random = new Random(files);
    byte[] content = new byte[2048];
    for (int file = 1; file < files; file++) {
      random.nextBytes(content);
      Path folder = Files.createDirectories(root.resolve("folder" + file / 10));
      Files.writeString(folder.resolve("file" + file), HexFormat.of().formatHex(content));
    }
    Repo repo = new Repo(root);
    repo.git("init", "-q", "-b", "main");
    repo.git("config", "gc.auto", "0"); // Or it would pack in the background, during a race.
    repo.commit("greeting.txt", "hello\n").git("gc", "-q");
    return repo;
  }

  /** A task that waits for commands. Its policy has rules that deny and ask, so the gate is on. */
  static Map<String, Object> task(Repo repo, Object... sectionsOfThePolicy) {
    return Tasks.of("repo", repo, "agent", "external", "policy", Tasks.policy(sectionsOfThePolicy));
  }
}
