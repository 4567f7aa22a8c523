package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.SnapshotKind;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateTerms;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is kept of a run's files, and what that asks for: snapshots, pauses, rewinds, its template.
 */
public final class Keeping {
  private final Run run;
  private final Kept kept;

  Keeping(Run run) {
    this.run = run;
    this.kept = run.kept;
  }

  public List<Snapshot> snapshots() {
    return kept.snapshots;
  }

  /** A snapshot that can be restored. */
  public Optional<Snapshot> snapshot(int number) {
    return number < 1 || number > kept.snapshots.size()
        ? Optional.empty()
        : Optional.of(kept.snapshots.get(number - 1)).filter(it -> it.root().isPresent());
  }

  /** The root of the snapshot that the files last matched. */
  public Optional<String> head() {
    return Optional.ofNullable(kept.head).or(() -> run.accepted().getParent().map(Parent::getRoot));
  }

  /**
   * The commands that had a process at some time since the last snapshot, as they were requested.
   */
  public List<String> writers() {
    return kept.writers.keySet().stream()
        .flatMap(id -> run.commands.find(id).stream())
        .sorted(Comparator.comparingInt(Command::seq))
        .map(Command::id)
        .toList();
  }

  /** The number for the next request to pause, resume, rewind or enter. */
  public int nextRequest() {
    return kept.requests + 1;
  }

  /** This round's lease. When changes are requested, the next round starts with no deadline. */
  public Lease lease() {
    return kept.lease.round() == run.round.number() ? kept.lease : kept.lease.open();
  }

  /** The names of the variables that the node keeps for every command. */
  public List<String> variables() {
    return kept.variables;
  }

  public int restorations() {
    return kept.restorations;
  }

  /** The snapshot that the node owes now. */
  public Optional<SnapshotKind> dueSnapshot() {
    if (run.workspace == null || kept.away || run.round.capture != null || run.round.abandoned) {
      return Optional.empty();
    }
    if (kept.pause == Kept.Pause.HALTED && !run.hasEnded()) {
      return run.holdsSandbox ? Optional.empty() : Optional.of(SnapshotKind.pause);
    }
    if (run.end == RunState.failed
        && run.agent.conversation != null
        && !run.terms().getWorkspace().getCheckpoints()) {
      // The files and the conversation, so that another run can go on from them.
      boolean taken =
          kept.snapshots.stream().anyMatch(it -> it.taken().getKind() == SnapshotKind.checkpoint);
      return taken || run.holdsSandbox ? Optional.empty() : Optional.of(SnapshotKind.checkpoint);
    }
    if (!run.terms().getWorkspace().getCheckpoints()
        || pendingTemplate().isPresent()
        || (run.hasEnded() && run.end != RunState.failed)) {
      return Optional.empty();
    }
    if (kept.snapshots.isEmpty()) {
      return run.sandbox == null ? Optional.empty() : Optional.of(SnapshotKind.start);
    }
    return kept.lastWrite > kept.snapshots.get(kept.snapshots.size() - 1).taken().getSeq()
            && foreground().noneMatch(command -> command.state == CommandState.running)
        ? Optional.of(SnapshotKind.checkpoint)
        : Optional.empty();
  }

  /** No command starts while a checkpoint is owed, so that each write is put down to its own. */
  public boolean holdsCommands() {
    return dueSnapshot().isPresent();
  }

  /**
   * The snapshot that the node must restore now. A run that ends while paused needs it for its
   * capture.
   */
  public Optional<Snapshot> dueRestoration() {
    boolean due = run.hasEnded() ? run.awaitsCapture() : !run.holdsSandbox && !isPausing();
    return Optional.ofNullable(kept.toRestore).filter(unused -> due && dueSnapshot().isEmpty());
  }

  public boolean awaitsRestoration() {
    return kept.toRestore != null;
  }

  /** Whether the run is anywhere between a request to pause and its next assignment. */
  public boolean isPausing() {
    return kept.pause != Kept.Pause.NONE && !run.hasEnded();
  }

  /** Whether the files are in a snapshot, and no node needs to hold them. */
  public boolean isStowed() {
    return (kept.pause == Kept.Pause.PAUSED || kept.pause == Kept.Pause.RESUMED) && !run.hasEnded();
  }

  public boolean awaitsNode() {
    return kept.pause == Kept.Pause.RESUMED && !run.hasEnded();
  }

  /** The node that the run was told to resume on. */
  public Optional<String> wantedNode() {
    return Optional.ofNullable(kept.wantedNode);
  }

  /** Whether the run has failed, and its workspace is kept so that it can be entered. */
  public boolean isKept() {
    return run.end == RunState.failed
        && run.sandboxes > 0
        && run.terms().getWorkspace().getKeepFailedMs() > 0
        && !run.round.abandoned
        && !kept.released;
  }

  /** Whether a kept run takes commands, which it does only once its change is captured. */
  public boolean isEntered() {
    return kept.entered && isKept();
  }

  /** When a paused or kept run is removed. */
  public Optional<Instant> expiry() {
    if (kept.since == null || !(isKept() || isStowed())) {
      return Optional.empty();
    }
    WorkspaceTerms terms = run.terms().getWorkspace();
    return Optional.of(
        kept.since.plusMillis(isKept() ? terms.getKeepFailedMs() : terms.getExpiresAfterMs()));
  }

  /** The policy's template, until it is in the workspace. A fork has it from its parent. */
  public Optional<TemplateTerms> pendingTemplate() {
    return run.admission()
        .flatMap(admission -> admission.getTerms().getSandbox().getTemplate())
        .filter(unused -> !kept.templateSettled && run.accepted().getParent().isEmpty());
  }

  public Optional<TemplateChosen> template() {
    return Optional.ofNullable(kept.template);
  }

  /** Whether the workspace holds only the lockfiles, for the template's set-up to work on. */
  public boolean buildsTemplate() {
    return kept.template != null && !kept.templateSettled && !hasTemplate();
  }

  /** Whether the template was found, or its set-up has succeeded. */
  public boolean hasTemplate() {
    return kept.template != null
        && templateSteps().stream()
            .allMatch(step -> run.commands.find(step.id()).filter(Command::succeeded).isPresent());
  }

  List<Script.Step> templateSteps() {
    if (kept.template == null || kept.template.getFound()) {
      return List.of();
    }
    List<String> texts = run.terms().getSandbox().getTemplate().orElseThrow().getSetup();
    return IntStream.range(0, texts.size())
        .mapToObj(i -> new Script.Step("template." + (i + 1), CommandKind.setup, texts.get(i)))
        .toList();
  }

  /**
   * Whether the node is to work on the files, so that there may be no sandbox and no capture yet.
   */
  boolean setsAside() {
    return !run.hasEnded()
        && (kept.pause == Kept.Pause.HALTED
            || kept.toRestore != null
            || (pendingTemplate().isPresent() && !buildsTemplate()));
  }

  /** The state of a run that has not ended, where it is not the state of its work. */
  Optional<RunState> state() {
    return switch (kept.pause) {
      case REQUESTED, HALTED -> Optional.of(RunState.running);
      case PAUSED -> Optional.of(RunState.paused);
      case RESUMED -> Optional.of(RunState.queued);
      case NONE ->
          kept.toRestore != null || pendingTemplate().isPresent()
              ? Optional.of(RunState.preparing)
              : Optional.empty();
    };
  }

  Stream<Command> foreground() {
    return run.commands.open().stream().filter(Command::isForeground);
  }
}
