package dev.cordon.executor.node;

import dev.cordon.platform.duty.Periodic;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.node.SandboxClaim;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the sandboxes of runs that are no longer this node's, whichever process started them. It
 * reports nothing: the log has gone on without this node.
 */
public final class Evictions implements Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Evictions.class);

  /** Ends one kind of sandbox of a run, and removes what it left outside the run's folder. */
  @FunctionalInterface
  public interface Evictor {
    void evict(RunId run) throws IOException, InterruptedException;
  }

  private final String node;
  private final NodeDisk disk;
  private final Runs runs;
  private final Sessions sessions;
  private final Evictor previews;
  private final Periodic timer =
      new Periodic(
          "evictions",
          "look for sandboxes that no run owns",
          Duration.ZERO,
          Duration.ofSeconds(1),
          this::sweep);

  public Evictions(String node, NodeDisk disk, Runs runs, Sessions sessions, Evictor previews) {
    this.node = node;
    this.disk = disk;
    this.runs = runs;
    this.sessions = sessions;
    this.previews = previews;
  }

  @Override
  public void start() {
    timer.start();
  }

  @Override
  public void close() {
    timer.close();
  }

  private void sweep() throws IOException, InterruptedException {
    Set<RunId> known = new HashSet<>(disk.held());
    known.addAll(sessions.runs());
    for (RunId id : known) {
      evictIfLost(id);
    }
  }

  private void evictIfLost(RunId id) throws InterruptedException {
    try {
      sessions.endIfLost(id, node);
      SandboxClaim claim = new SandboxClaim(disk, id);
      if (claim.isStale(node, runs::findOpen)) {
        LOG.info("Run {} is no longer this node's; ending what is left of it", id);
        previews.evict(id);
        sessions.removeLeftovers(id);
        claim.drop();
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not end what is left of run {}; trying again", id, e);
    }
  }
}
