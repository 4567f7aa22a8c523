package dev.cordon.platform.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * The executor's note that a run's folder may be in use by sandboxes of one epoch. When a node has
 * lost a run, the log no longer orders its two services, so this does: the workspace service leaves
 * the folder alone until the executor has ended what it started there and dropped the note.
 */
public record SandboxClaim(NodeDisk disk, RunId run) {
  public void make(int epoch) throws IOException {
    Disk.privateFolder(disk.executor(run));
    Disk.write(file(), String.valueOf(epoch).getBytes(UTF_8));
  }

  /**
   * Whether there is a note from an assignment that is over.
   *
   * @param openRuns asked after the note is read, so that it knows of the note's epoch
   */
  public boolean isStale(String node, Function<RunId, Optional<Run>> openRuns) throws IOException {
    if (!Files.exists(file())) {
      return false;
    }
    String epoch;
    try {
      epoch = new String(Files.readAllBytes(file()), UTF_8);
    } catch (NoSuchFileException removedMeanwhile) {
      return false;
    }
    return openRuns
        .apply(run)
        .filter(now -> now.isOn(node) && epoch.equals(String.valueOf(now.epoch())))
        .isEmpty();
  }

  public void drop() throws IOException {
    Files.deleteIfExists(file());
  }

  private Path file() {
    return disk.executor(run).resolve("claim-v1");
  }
}
