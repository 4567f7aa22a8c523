package dev.cordon.executor.node;

import dev.cordon.executor.agent.Agents;
import dev.cordon.executor.command.Executions;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.node.SandboxClaim;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and removes this process's sandboxes. Each is on the log before it exists. */
public final class Sessions {
  private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);

  /** How long running commands may go on when the process is asked to stop. */
  private static final Duration DRAIN = Duration.ofSeconds(10);

  private static final Duration REPORTING = Duration.ofSeconds(5);

  private final Runs runs;
  private final Runtimes runtimes;
  private final NodeDisk disk;
  private final Egresses egresses;
  private final Agents agents;
  private final Room room;
  private final Map<RunId, Session> byRun = new ConcurrentHashMap<>();
  private volatile boolean draining;

  public Sessions(
      Runs runs, Runtimes runtimes, NodeDisk disk, Egresses egresses, Agents agents, Room room) {
    this.room = room;
    this.agents = agents;
    this.egresses = egresses;
    this.runs = runs;
    this.runtimes = runtimes;
    this.disk = disk;
  }

  /** The session of the sandbox that the log says the run holds, if this process made it. */
  public Optional<Session> of(Run run) {
    return Optional.ofNullable(byRun.get(run.id()))
        .filter(session -> run.holdsSandbox() && session.number() == run.sandboxes());
  }

  boolean isDraining() {
    return draining;
  }

  boolean hasRoom() {
    return room.hasSpace();
  }

  /** Does nothing if the node is full. */
  void start(Run run, Proposer log) throws IOException, InterruptedException {
    Session session = new Session(run.epoch(), run.sandboxes() + 1);
    if (!room.take(session)) {
      return;
    }
    byRun.put(run.id(), session);
    boolean started = false;
    try {
      started =
          log.propose(run, new SandboxStarting(session.number())) instanceof Outcome.Accepted
              && make(run, session, log);
    } finally {
      if (!started) {
        try {
          session.close(REPORTING);
        } finally {
          room.leave(session);
          byRun.remove(run.id(), session); // If the log holds it, its removal is now owed.
        }
      }
    }
  }

  /** Ends the run's sandbox, whichever process made it, and returns the run as it is after that. */
  Run end(Run run) throws IOException, InterruptedException {
    Optional<Session> session = of(run);
    if (session.isPresent()) {
      session.get().close(REPORTING);
      room.leave(session.get());
    }
    runtimes.of(run).removeLeftovers(state(run.id()));
    agents.forget(run.id());
    egresses.close(run);
    return runs.find(run.id()).orElseThrow();
  }

  Set<RunId> runs() {
    return byRun.keySet();
  }

  /** Ends this process's sandbox of a run, if it belongs to an assignment that is over. */
  void endIfLost(RunId id, String node) throws IOException, InterruptedException {
    Session session = byRun.get(id);
    if (session != null
        && runs.findOpen(id).filter(run -> run.isOn(node, session.epoch())).isEmpty()) {
      session.close(REPORTING);
      room.leave(session);
      byRun.remove(id, session);
    }
  }

  /** For a run that the node has lost, once no process of it is left. */
  void removeLeftovers(RunId id) throws IOException, InterruptedException {
    if (byRun.containsKey(id)) {
      throw new IOException("its sandbox has not ended yet");
    }
    runtimes.removeLeftovers(state(id));
    agents.forget(id);
    egresses.abandon(id);
  }

  void forget(RunId run, int number) {
    byRun.computeIfPresent(run, (unused, session) -> session.number() == number ? null : session);
  }

  /** Gives running commands a moment to end, then ends every sandbox. The next start goes on. */
  public void drain(Executions executions) {
    draining = true;
    long deadline = System.nanoTime() + DRAIN.toNanos();
    for (Map.Entry<RunId, Session> entry : byRun.entrySet()) {
      try {
        Run last =
            runs.await(
                entry.getKey(),
                Duration.ofNanos(deadline - System.nanoTime()),
                run ->
                    run.commands().open().stream()
                        .noneMatch(it -> it.isForeground() && it.hasProcesses()));
        executions.of(entry.getKey()).values().forEach(it -> it.kill("the server was stopped"));
        entry.getValue().close(REPORTING);
        egresses.close(last);
      } catch (IOException e) {
        LOG.warn("A sandbox did not close cleanly; the next start removes it", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean make(Run run, Session session, Proposer log)
      throws IOException, InterruptedException {
    SandboxSpec spec = spec(run);
    Optional<Sandbox> sandbox;
    try {
      sandbox = session.start(() -> runtimes.of(run).start(spec));
    } catch (SandboxException e) {
      log.propose(run, new RunFailed(new Failure("sandbox_failed", e.problem().toString())));
      return false;
    }
    if (sandbox.isEmpty()) {
      return false;
    }
    if (run.terms().getSandbox().getRecordReads()
        && !sandbox.get().enforced().containsKey(Protection.FILE_READS)) {
      String message =
          "the policy asks for sandbox.record_reads, which this sandbox cannot give; run `cordon doctor`";
      log.propose(run, new RunFailed(new Failure("sandbox_failed", message)));
      return false;
    }
    List<String> warnings = new ArrayList<>(sandbox.get().warnings());
    warnings.addAll(egresses.open(run, session.number(), sandbox.get()));
    Map<String, String> enforced = new TreeMap<>();
    sandbox.get().enforced().forEach((protection, means) -> enforced.put(protection.key(), means));
    SandboxStarted started =
        SandboxStarted.newBuilder()
            .setSandbox(session.number())
            .setRuntime(runtimes.of(run).name())
            .setEnforced(enforced)
            .setWarnings(warnings)
            .build();
    return log.propose(run, started) instanceof Outcome.Accepted;
  }

  private SandboxSpec spec(Run run) throws IOException, InterruptedException {
    new SandboxClaim(disk, run.id()).make(run.epoch());
    SandboxSpec.Builder spec = Specs.of(run, state(run.id()), disk.workspace(run.id()));
    agents.prepare(run, spec);
    return spec.build();
  }

  private Path state(RunId run) {
    return disk.executor(run).resolve("sandbox");
  }
}
