package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.RewindRequested;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SnapshotKind;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateSettled;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.util.Map;
import java.util.Optional;
import org.pcollections.HashTreePMap;

/** The transitions of a run's files: snapshots, going back to one, and the template. */
final class SnapshotSteps {
  private SnapshotSteps() {}

  /** A checkpoint that was begun is a fact, even if another command has started since. */
  static void taken(Run run, SnapshotTaken body, RunEvent event) {
    Kept kept = run.kept;
    Refusal.unless(body.getNumber() == kept.snapshots.size() + 1, "it is not the next snapshot");
    Refusal.unless(
        run.workspace != null && !kept.away && run.round.capture == null, "no workspace is in use");
    Refusal.unless(
        body.getSeq() <= run.events(), "it was begun after events that have not happened");
    boolean forPause = body.getKind() == SnapshotKind.pause;
    Refusal.unless(
        !forPause || run.keeping().dueSnapshot().equals(Optional.of(SnapshotKind.pause)),
        "no pause awaits a snapshot");
    Snapshot snapshot = new Snapshot(body, event.getAt(), Script.isSetUp(run));
    kept.snapshots = kept.snapshots.plus(snapshot);
    run.warnings = run.warnings.plusAll(body.getWarnings());
    if (forPause) {
      kept.pause = Kept.Pause.NONE; // With no snapshot the run goes on, and nothing is lost.
    }
    if (snapshot.root().isEmpty()) {
      return;
    }
    kept.head = snapshot.root().get();
    kept.conversation = run.agent.conversation;
    for (Map.Entry<String, Integer> writer : kept.writers.entrySet()) {
      if (writer.getValue() <= body.getSeq()
          && run.commands.find(writer.getKey()).filter(Command::hasProcesses).isEmpty()) {
        kept.writers = kept.writers.minus(writer.getKey());
      }
    }
    if (forPause) {
      kept.pause = Kept.Pause.PAUSED;
      kept.since = event.getAt();
      kept.toRestore = snapshot;
      kept.away = true;
    }
  }

  static void rewindRequested(Run run, RewindRequested body, RunEvent event) {
    KeepingSteps.requireRunning(run);
    Refusal.unless(run.isExternal(), "only a run with an external agent is rewound; fork this one");
    Refusal.unless(run.keeping().foreground().findAny().isEmpty(), "a command has not ended yet");
    run.kept.requests++;
    run.kept.toRestore =
        run.keeping()
            .snapshot(body.getSnapshot())
            .orElseThrow(() -> new Refusal("the run has no snapshot " + body.getSnapshot()));
  }

  static void restored(Run run, WorkspaceRestored body, RunEvent event) {
    Kept kept = run.kept;
    Snapshot snapshot = kept.toRestore;
    if (snapshot == null
        || snapshot.number() != body.getSnapshot()
        || body.getNumber() != kept.restorations + 1
        || run.holdsSandbox
        || run.keeping().isStowed()) {
      throw new Refusal("no such restoration is awaited");
    }
    kept.restorations++;
    kept.head = snapshot.root().orElseThrow();
    kept.toRestore = null;
    kept.away = false;
  }

  static void templateChosen(Run run, TemplateChosen body, RunEvent event) {
    Refusal.unless(
        run.workspace != null
            && run.keeping().pendingTemplate().isPresent()
            && run.kept.template == null,
        "no template is awaited");
    run.kept.template = body;
  }

  static void templateSettled(Run run, TemplateSettled body, RunEvent event) {
    Keeping keeping = run.keeping();
    Refusal.unless(
        keeping.pendingTemplate().isPresent()
            && !run.holdsSandbox
            && (run.hasEnded() || keeping.hasTemplate()),
        "the template's set-up is not over");
    Refusal.unless(
        !body.getStored() || keeping.hasTemplate(), "the template's set-up did not succeed");
    run.kept.templateSettled = true;
    run.hasRun = false; // The task's services are yet to start.
    run.kept.writers = HashTreePMap.empty();
  }

  /** Notes who may have written, and when a checkpoint would find something new. */
  static void noteWrites(Run run, Object body) {
    Kept kept = run.kept;
    int seq = run.events() + 1;
    if (body instanceof CommandStarted started && keepsSnapshots(run)) {
      kept.writers = kept.writers.plus(started.getCommand(), seq);
    } else if (body instanceof CommandEnded ended && kept.writers.containsKey(ended.getCommand())) {
      kept.writers = kept.writers.plus(ended.getCommand(), seq);
      kept.lastWrite = seq;
    } else if (Events.changesFiles(body)
        || (body instanceof SandboxRemoved && mayHaveWrittenUnseen(run))) {
      kept.lastWrite = seq;
    }
  }

  private static boolean keepsSnapshots(Run run) {
    WorkspaceTerms terms = run.terms().getWorkspace();
    return terms.getCheckpoints() || terms.getPersistent();
  }

  /** A command that was lost, or that left processes behind, wrote with no end to show for it. */
  private static boolean mayHaveWrittenUnseen(Run run) {
    return run.kept.writers.keySet().stream()
        .flatMap(id -> run.commands.find(id).stream())
        .anyMatch(command -> command.end().map(CommandEnded::getLingers).orElse(true));
  }
}
