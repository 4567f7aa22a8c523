package dev.cordon.workspace.outage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.disk.Removal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Neither a checkout nor a command flushes what it writes, so after a power cut any file of a
 * workspace may be empty or old, and a capture would pass that off as the agent's change. A run
 * that still needs its files therefore fails. One whose change was captured goes on to delivery.
 *
 * <p>While the service runs, a mark names this boot of the machine and the device. A start that
 * finds another's mark follows a power cut; one that finds its own follows a mere crash.
 */
public final class PowerCuts implements Duty<Integer>, AutoCloseable {
  private static final Path BOOT = Path.of("/proc/sys/kernel/random/boot_id");

  private final NodeDisk disk;
  private final Path mark;

  /** For each run whose files were here at a cut, the first round that cannot rely on them. */
  private final Map<RunId, Integer> torn = new HashMap<>();

  /** It must be made before any work on the workspaces starts. */
  public PowerCuts(NodeDisk disk, Collection<Run> open) throws IOException {
    this.disk = disk;
    mark = Disk.privateFolder(disk.root()).resolve("in-use-v1");
    String now = Files.readString(BOOT).strip() + " " + Files.getAttribute(disk.root(), "unix:dev");
    boolean cut = Files.exists(mark) && !Files.readString(mark).equals(now);
    for (Run run : open) {
      if (cut && Files.isDirectory(disk.run(run.id()))) {
        distrust(run);
      }
      if (Files.exists(noteOf(run.id()))) {
        torn.put(run.id(), Integer.valueOf(Files.readString(noteOf(run.id()))));
      }
    }
    Disk.write(mark, now.getBytes(UTF_8));
  }

  /** The note goes with the run's folder, so a run that is restored from a snapshot is clear. */
  @Override
  public List<Integer> owed(Run run, Instant now) {
    Integer round = torn.get(run.id());
    return round != null
            && run.round().number() >= round
            && !run.hasEnded()
            && !run.keeping().isStowed()
            && !run.keeping().awaitsRestoration()
            && Files.exists(noteOf(run.id()))
        ? List.of(round)
        : List.of();
  }

  @Override
  public void perform(Run run, Integer round, Proposer log) {
    throw new RunFailure(
        "power_cut",
        "The node's machine went down with no orderly stop, so the workspace may lack some of what was written to it.");
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(mark);
  }

  private void distrust(Run run) throws IOException {
    if (run.workspace().isEmpty()) {
      Removal.remove(disk.run(run.id())); // Nothing has run in it, so it is checked out again.
    } else {
      int round = run.round().number() + (run.round().capture().isPresent() ? 1 : 0);
      Disk.create(noteOf(run.id()), String.valueOf(round).getBytes(UTF_8));
    }
  }

  private Path noteOf(RunId run) {
    return disk.run(run).resolve("torn-v1");
  }
}
