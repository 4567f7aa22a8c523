package dev.cordon.executor.preview;

import dev.cordon.executor.command.CommandDisk;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.node.Room;
import dev.cordon.executor.node.Runtimes;
import dev.cordon.executor.node.Specs;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.node.SandboxClaim;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewStarted;
import dev.cordon.schemas.avro.PreviewStopped;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts and ends the sandboxes of reviews' previews. Whatever goes wrong closes the preview with
 * the reason, and leaves the run as it was.
 */
public final class PreviewSandboxes implements Duty<String>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PreviewSandboxes.class);
  private static final String RESTARTED = "its node was restarted; ask for a new preview";

  private final Runs runs;
  private final Runtimes runtimes;
  private final NodeDisk disk;
  private final Verdicts verdicts;
  private final Room room;

  /** By the preview's folder. */
  private final Map<Path, Sandbox> live = new ConcurrentHashMap<>();

  public PreviewSandboxes(
      Runs runs, Runtimes runtimes, NodeDisk disk, Verdicts verdicts, Room room) {
    this.room = room;
    this.runs = runs;
    this.runtimes = runtimes;
    this.disk = disk;
    this.verdicts = verdicts;
  }

  public Optional<Sandbox> of(Run run, Preview preview) {
    return Optional.ofNullable(live.get(folder(run, preview)));
  }

  /** Every step is named by the preview's id alone, so an end waits for a start. */
  @Override
  public List<String> owed(Run run, Instant now) {
    return run.previews().open().stream()
        .filter(
            preview ->
                switch (preview.stage()) {
                  case STARTING, AWAITS_STOP -> true;
                  case SERVING -> preview.isOfReview() && loss(run, preview).isPresent();
                  case AWAITS_CHECKOUT, AWAITS_REMOVAL, GONE -> false;
                })
        .map(Preview::id)
        .toList();
  }

  @Override
  public void perform(Run run, String id, Proposer log) throws IOException, InterruptedException {
    Preview preview = run.previews().find(id).orElseThrow();
    if (preview.stage() == Preview.Stage.AWAITS_STOP) {
      stop(folder(run, preview));
      log.propose(run, new PreviewStopped(id));
      return;
    }
    Optional<String> failure =
        preview.stage() == Preview.Stage.STARTING ? start(run, preview) : loss(run, preview);
    log.propose(
        run,
        failure.isEmpty()
            ? new PreviewStarted(id)
            : new PreviewClosed(id, Excerpt.of(failure.get(), 4000)));
  }

  /** The next start of the node finds each of them lost, and says so. */
  @Override
  public void close() {
    for (Sandbox sandbox : live.values()) {
      try {
        sandbox.close();
      } catch (IOException e) {
        LOG.warn("A preview's sandbox did not close cleanly; the next start removes it", e);
      }
    }
  }

  /** A second try would find the files as the first left them, so there is none. */
  private Optional<String> start(Run run, Preview preview) throws InterruptedException {
    Path folder = folder(run, preview);
    try {
      if (!Disk.create(folder.resolve("begun"), new byte[0])) {
        return Optional.of(RESTARTED);
      }
      if (!room.take(folder)) {
        return Optional.of("its node is full; ask again when a run there has ended");
      }
      new SandboxClaim(disk, run.id()).make(run.epoch());
      Path workspace = disk.previewWorkspace(run.id(), preview.id());
      Sandbox sandbox = runtimes.of(run).start(Specs.of(run, state(folder), workspace).build());
      live.put(folder, sandbox);
      return new Rerun(run, preview, sandbox, () -> isStarting(run.id(), preview.id()))
          .serve(new CommandDisk(disk, run.id()), verdicts);
    } catch (SandboxException e) {
      return Optional.of("its sandbox did not start: " + e.problem());
    } catch (IOException | RunFailure e) {
      return Optional.of("its sandbox failed: " + e.getMessage());
    }
  }

  /** Ends every preview of a run that the node has lost. */
  public void evict(RunId run) throws IOException {
    if (Files.isDirectory(disk.previews(run))) {
      try (Stream<Path> folders = Files.list(disk.previews(run))) {
        for (Path folder : folders.toList()) {
          stop(folder);
        }
      }
    }
  }

  private void stop(Path folder) throws IOException {
    Sandbox sandbox = live.get(folder);
    if (sandbox != null) {
      sandbox.close();
    }
    runtimes.removeLeftovers(state(folder));
    live.remove(folder);
    room.leave(folder);
  }

  private Optional<String> loss(Run run, Preview preview) {
    Optional<Sandbox> sandbox = of(run, preview);
    return sandbox.isEmpty() ? Optional.of(RESTARTED) : sandbox.map(it -> it.lost().getNow(null));
  }

  private boolean isStarting(RunId run, String id) {
    return runs.findOpen(run)
        .flatMap(now -> now.previews().find(id))
        .filter(preview -> preview.stage() == Preview.Stage.STARTING)
        .isPresent();
  }

  private Path folder(Run run, Preview preview) {
    return disk.preview(run.id(), preview.id());
  }

  private static Path state(Path folder) {
    return folder.resolve("sandbox");
  }
}
