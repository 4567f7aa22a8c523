package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.RunEvent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;

/** What becomes of a run whose node is given up. Nothing here needs a word from that node. */
final class NodeLoss {
  /** A run that kills its node must not go on to kill them all. */
  private static final int MAX_MOVES = 3;

  private NodeLoss() {}

  static void lost(Run run, NodeLost body, RunEvent event) {
    Refusal.unless(
        run.isOn(body.getNode()) && event.getEpoch() == run.epoch,
        "the run is not assigned to that node in that epoch");
    Refusal.unless(run.needsNode(), "the run does not need its node now");
    String what = "node " + body.getNode() + " was lost: " + body.getReason();
    run.losses++;
    if (run.workspace == null && !run.hasEnded() && run.losses <= MAX_MOVES) {
      run.node = null; // Nothing has run, so it is simply queued again.
      return;
    }
    Optional<String> obstacle = run.hasEnded() ? Optional.empty() : obstacle(run);
    endProcesses(run, what, event);
    run.loss = what + obstacle.map(". "::concat).orElse("");
    if (!run.hasEnded() && obstacle.isEmpty()) {
      stow(run, what, event);
    }
  }

  /** An ended run without a node waits for no capture, and has nothing that could be entered. */
  static void follow(Run run, RunEvent event) {
    if (run.loss == null || !run.hasEnded()) {
      return;
    }
    if (run.keeping().isKept()) {
      KeepingSteps.release(run, event);
    }
    if (run.awaitsCapture()) {
      run.round.abandoned = true;
      run.warnings = run.warnings.plus("the change was not kept: node " + run.node + " was lost");
    }
  }

  private static void endProcesses(Run run, String reason, RunEvent cause) {
    mayHaveBegun(run).forEach(it -> CommandSteps.settle(run, it, CommandState.lost, reason));
    run.sandbox = null;
    run.holdsSandbox = false;
    CommandSteps.sandboxGone(run, reason, cause);
    for (Preview preview : run.previews.open()) {
      Optional<String> closedFor = preview.closedFor().or(() -> Optional.of(reason));
      run.previews =
          run.previews.with(
              preview.id(), new Preview(preview.opening(), Preview.Stage.GONE, closedFor));
    }
  }

  /** The node may have started a cleared command without a report of it getting through. */
  private static List<Command> mayHaveBegun(Run run) {
    return run.sandbox == null
        ? List.of()
        : run.commands.open().stream().filter(Command::awaitsStart).toList();
  }

  /**
   * Why the run cannot go on from a snapshot. No command runs twice, so the snapshot must hold all
   * that later steps, or a reviewer, would take for granted.
   */
  private static Optional<String> obstacle(Run run) {
    if (run.losses > MAX_MOVES) {
      return Optional.of("The run has lost " + run.losses + " nodes, and is not moved again");
    }
    if (!run.terms().getWorkspace().getPersistent()) {
      return Optional.of("Only a persistent run goes on elsewhere; submit the task again");
    }
    if (latest(run).isEmpty()) {
      return Optional.of("The run has no snapshot to go on from; workspace.checkpoints makes them");
    }
    List<Command> since =
        Stream.concat(
                run.keeping().writers().stream().flatMap(id -> run.commands.find(id).stream()),
                mayHaveBegun(run).stream())
            .toList();
    if (since.stream().anyMatch(command -> isWorkOfTheTask(run, command))) {
      return Optional.of("A step of the task is in no snapshot, and cannot be run twice");
    }
    int round = run.round.number();
    boolean finished =
        run.round.finishRequested
            || run.agent.lastSession().flatMap(AgentSession::end).isPresent()
            || since.stream().anyMatch(command -> command.round() < round);
    return finished && hasUnsavedWrites(run)
        ? Optional.of("The finished work is in no snapshot")
        : Optional.empty();
  }

  private static boolean isWorkOfTheTask(Run run, Command command) {
    CommandKind kind = command.request().getKind();
    return kind == CommandKind.setup
        || (kind == CommandKind.command && !run.task().getCommands().isEmpty());
  }

  private static boolean hasUnsavedWrites(Run run) {
    return run.kept.snapshots.stream()
        .filter(snapshot -> snapshot.root().isPresent())
        .allMatch(snapshot -> snapshot.taken().getSeq() < run.kept.lastWrite);
  }

  /** The run's own snapshot that its files last matched, or were about to. */
  private static Optional<Snapshot> latest(Run run) {
    Kept kept = run.kept;
    return Optional.ofNullable(kept.toRestore)
        .or(
            () ->
                kept.snapshots.stream()
                    .filter(it -> it.root().filter(root -> root.equals(kept.head)).isPresent())
                    .reduce((earlier, later) -> later));
  }

  /** As if it had paused at that snapshot and, unless a pause was asked for, been resumed. */
  private static void stow(Run run, String what, RunEvent cause) {
    Kept kept = run.kept;
    Snapshot snapshot = latest(run).orElseThrow();
    run.warnings =
        run.warnings.plus(
            what
                + ". The run goes on from snapshot "
                + snapshot.number()
                + ", without anything that was written after it");
    kept.pause = kept.pause == Kept.Pause.NONE ? Kept.Pause.RESUMED : Kept.Pause.PAUSED;
    kept.toRestore = snapshot;
    kept.away = true;
    kept.since = cause.getAt();
    kept.wantedNode = null;
    kept.writers = HashTreePMap.empty();
    kept.lastWrite = 0;
    run.agent = run.agent.copy();
    run.agent.conversation =
        kept.conversation != null
            ? kept.conversation
            : run.accepted().getParent().flatMap(Parent::getConversation).orElse(null);
  }
}
