package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.RunTerms;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.avro.WorkspaceReady;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePSet;
import org.pcollections.OrderedPSet;
import org.pcollections.PSet;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * All that is known of a run after some prefix of its events. Callers see an immutable value: only
 * {@link Fold} writes the fields, on a fresh copy, and copies share their collections.
 */
public final class Run {
  /** The agent that is driven from outside, over HTTP. */
  public static final String EXTERNAL_AGENT = "external";

  /** Every service holds an open run in memory, so its nodes may add only so much to it. */
  public static final long MAX_REPORTED_BYTES = 128L << 20;

  private final RunId id;
  private final RunEvent first;

  PSet<String> eventIds = HashTreePSet.empty();
  Instant updatedAt;
  Duration worked = Duration.ZERO;
  @Nullable RunAdmitted admission;
  @Nullable String node;
  int epoch;
  int losses;
  long reported;
  @Nullable String loss;
  @Nullable WorkspaceReady workspace;
  PVector<Clone> clones = TreePVector.empty();
  @Nullable Task clonedTask;
  @Nullable SandboxPath cloneFolder;
  @Nullable SandboxStarted sandbox;
  @Nullable SandboxStarted lastSandbox;
  int sandboxes;
  boolean holdsSandbox;
  boolean hasRun;
  PSet<String> warnings = OrderedPSet.empty();
  PSet<String> authors = OrderedPSet.empty();
  Ledger<Command> commands = Ledger.empty(Command::isOpen);
  PSet<String> lingering = OrderedPSet.empty();
  PVector<RunEvent> signals = TreePVector.empty();
  Ledger<Action> actions = Ledger.empty(Action::isOpen);
  Ledger<Approval> approvals = Ledger.empty(Approval::isPending);
  PVector<TrafficRecorded> traffic = TreePVector.empty();
  Ledger<Preview> previews = Ledger.empty(Preview::remains);
  Round round;
  @Nullable RunState end;
  @Nullable Failure failure;
  Kept kept;
  Agent agent;
  boolean workspaceRemoved;
  @Nullable RunClosed closing;

  Run(RunEvent first) {
    this(new RunId(first.getRun()), first, new Round(1, null), new Kept(), new Agent());
  }

  private Run(RunId id, RunEvent first, Round round, Kept kept, Agent agent) {
    this.id = id;
    this.first = first;
    this.round = round;
    this.kept = kept;
    this.agent = agent;
    this.updatedAt = first.getAt();
  }

  Run copy() {
    Run copy = new Run(id, first, round.copy(), kept.copy(), agent);
    copy.eventIds = eventIds;
    copy.updatedAt = updatedAt;
    copy.worked = worked;
    copy.admission = admission;
    copy.node = node;
    copy.epoch = epoch;
    copy.losses = losses;
    copy.reported = reported;
    copy.loss = loss;
    copy.workspace = workspace;
    copy.clones = clones;
    copy.clonedTask = clonedTask;
    copy.cloneFolder = cloneFolder;
    copy.sandbox = sandbox;
    copy.lastSandbox = lastSandbox;
    copy.sandboxes = sandboxes;
    copy.holdsSandbox = holdsSandbox;
    copy.hasRun = hasRun;
    copy.warnings = warnings;
    copy.authors = authors;
    copy.commands = commands;
    copy.lingering = lingering;
    copy.signals = signals;
    copy.actions = actions;
    copy.approvals = approvals;
    copy.traffic = traffic;
    copy.previews = previews;
    copy.end = end;
    copy.failure = failure;
    copy.workspaceRemoved = workspaceRemoved;
    copy.closing = closing;
    return copy;
  }

  public RunId id() {
    return id;
  }

  public TaskAccepted accepted() {
    return (TaskAccepted) first.getBody();
  }

  /** The task as it was accepted, and with the repository of a clone once one is adopted. */
  public Task task() {
    return clonedTask != null ? clonedTask : accepted().getTask();
  }

  public String submitter() {
    return first.getBy();
  }

  /**
   * The principals whose work the run is: its submitter, and then all who ran a command or wrote a
   * file, in it or in the run that it comes from.
   */
  public List<String> authors() {
    return Stream.of(
            accepted().getValidates().map(Validated::getAuthors).orElse(List.of(submitter())),
            accepted().getParent().map(Parent::getAuthors).orElse(List.of()),
            List.copyOf(authors))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  public Instant createdAt() {
    return first.getAt();
  }

  public Instant updatedAt() {
    return updatedAt;
  }

  /** How many events were accepted, which is also the last one's sequence number. */
  public int events() {
    return eventIds.size();
  }

  public boolean isExternal() {
    return task().getAgent().filter(EXTERNAL_AGENT::equals).isPresent();
  }

  /** Whether the work is done by an agent's program that runs in the sandbox. */
  public boolean hasInsideAgent() {
    return task().getAgent().isPresent() && !isExternal();
  }

  public Agent agent() {
    return agent;
  }

  public Optional<RunAdmitted> admission() {
    return Optional.ofNullable(admission);
  }

  /** The pinned policy's terms. Only a queued run, or one that ended in the queue, has none. */
  public RunTerms terms() {
    return admission().orElseThrow().getTerms();
  }

  public Optional<String> node() {
    return Optional.ofNullable(node);
  }

  /** Whether the run is assigned to a node, and has not lost it. */
  public boolean isOn(String nodeName) {
    return nodeName.equals(node) && loss == null;
  }

  public boolean isOn(String nodeName, int inEpoch) {
    return isOn(nodeName) && epoch == inEpoch;
  }

  /** Whether its nodes' events are past {@link #MAX_REPORTED_BYTES}. */
  public boolean isOverreported() {
    return reported > MAX_REPORTED_BYTES;
  }

  /** How the run lost its last node, until it has another. */
  public Optional<String> loss() {
    return Optional.ofNullable(loss);
  }

  /** Whether the run is admitted or resumed, and waits to be assigned. */
  public boolean awaitsNode() {
    return end == null && admission != null && (node == null || keeping().awaitsNode());
  }

  /**
   * Whether the run cannot get further without its node. One that is paused, or whose change is
   * captured, can do without for now, so it loses nothing if the node comes back in time.
   */
  public boolean needsNode() {
    return node != null
        && loss == null
        && (end == null ? round.capture == null && !keeping().isStowed() : !workspaceRemoved);
  }

  public int epoch() {
    return epoch;
  }

  public Optional<WorkspaceReady> workspace() {
    return Optional.ofNullable(workspace);
  }

  public Optional<String> baseCommit() {
    return workspace().flatMap(WorkspaceReady::getBaseCommit);
  }

  /** Each clone that was proposed, by its number less one. */
  public List<Clone> clones() {
    return clones;
  }

  /** The clone that is neither adopted nor refused yet. */
  public Optional<Clone> pendingClone() {
    return clones.isEmpty()
        ? Optional.empty()
        : Optional.of(clones.get(clones.size() - 1)).filter(Clone::isPending);
  }

  /** The folder of the clone that this run adopted, or the run that it was forked from. */
  public Optional<SandboxPath> cloneFolder() {
    return Optional.ofNullable(cloneFolder)
        .or(() -> accepted().getParent().flatMap(Parent::getCloneFolder).map(SandboxPath::new));
  }

  /** The folder whose files are the change. */
  public SandboxPath checkout() {
    return cloneFolder().orElse(SandboxPath.PROJECT);
  }

  /** The names that lead to it in the run's folder, and in a snapshot. */
  public List<String> checkoutPlace() {
    return Checkouts.placeOf(checkout()).orElseThrow();
  }

  /** The sandbox that takes commands, as far as the log knows. */
  public Optional<SandboxStarted> sandbox() {
    return Optional.ofNullable(sandbox);
  }

  /** The last sandbox that took commands, live or not. */
  public Optional<SandboxStarted> lastSandbox() {
    return Optional.ofNullable(lastSandbox);
  }

  /** Whether the last sandbox may exist: it has been announced, and not removed. */
  public boolean holdsSandbox() {
    return holdsSandbox;
  }

  /** How many sandboxes the run has had, which is also the last one's number. */
  public int sandboxes() {
    return sandboxes;
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public Ledger<Command> commands() {
    return commands;
  }

  /** The {@code CommandSignalled} events for the live sandbox, in order. */
  public List<RunEvent> signals() {
    return signals;
  }

  /** Every command, and all else that needed a decision. */
  public Ledger<Action> actions() {
    return actions;
  }

  public Ledger<Approval> approvals() {
    return approvals;
  }

  /** The summary of each sandbox that had any traffic or used a secret. */
  public List<TrafficRecorded> traffic() {
    return traffic;
  }

  /** What one of the summaries' lists names, over all sandboxes, each name once. */
  public List<String> namedInTraffic(Function<TrafficRecorded, List<String>> list) {
    return traffic.stream().map(list).flatMap(List::stream).distinct().toList();
  }

  /** The person who let an action through, if one did. */
  public Optional<String> approverOf(Action action) {
    return action
        .approval()
        .filter(unused -> action.wasApproved())
        .flatMap(approvals::find)
        .flatMap(Approval::settlement)
        .map(Approval.Settlement::by);
  }

  public Ledger<Preview> previews() {
    return previews;
  }

  public Round round() {
    return round;
  }

  /** The approval of this round's change, once it is asked for. */
  public Optional<Approval> review() {
    return approvals.find(Approval.idOfChange(this));
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  public Optional<RunClosed> closing() {
    return Optional.ofNullable(closing);
  }

  /** Whether the run has reached an end state. Capture and clean-up may still be owed. */
  public boolean hasEnded() {
    return end != null;
  }

  /** Whether commands can be decided and run: it has not ended, or it is kept and was entered. */
  public boolean isLive() {
    return end == null || keeping().isEntered();
  }

  public Keeping keeping() {
    return new Keeping(this);
  }

  public boolean isClosed() {
    return closing != null;
  }

  public RunState state() {
    if (end != null) {
      return end;
    }
    if (node == null) {
      return RunState.queued;
    }
    Optional<RunState> aside = keeping().state();
    if (aside.isPresent()) {
      return aside.get();
    }
    if (!hasRun || !Script.isSetUp(this)) {
      return RunState.preparing;
    }
    if (!(Script.next(this) instanceof Script.Done)) {
      return RunState.running;
    }
    return review()
        .map(review -> review.isPending() ? RunState.in_review : RunState.delivering)
        .orElse(RunState.capturing);
  }

  /**
   * How long the run has worked. The clock stops in the queue, and while a person or a clean room
   * is awaited.
   */
  public Duration workedAt(Instant now) {
    boolean ticking =
        node != null
            && end == null
            && !approvals.hasOpen()
            && !Validation.isAwaited(this)
            && !keeping().isStowed();
    return ticking && now.isAfter(updatedAt)
        ? worked.plus(Duration.between(updatedAt, now))
        : worked;
  }

  /** Whether the run is on a node, with this round's work still to finish. */
  public boolean isAtWork() {
    RunState state = state();
    return state == RunState.preparing || state == RunState.running;
  }

  public boolean wantsSandbox() {
    return workspace != null && (keeping().isEntered() || (isAtWork() && !keeping().setsAside()));
  }

  /** Whether the files are final for this round and not captured yet. */
  public boolean awaitsCapture() {
    return workspace != null
        && !holdsSandbox
        && !wantsSandbox()
        && !keeping().setsAside()
        && pendingClone().isEmpty()
        && round.capture == null
        && !round.abandoned;
  }

  /** Whether there is a captured pack whose patch has not been derived. */
  public boolean awaitsRecording() {
    return round.capture != null && round.change == null && !round.abandoned;
  }

  /** Whether the node may now remove what it holds for the run. */
  public boolean awaitsRemoval() {
    return end != null
        && node != null
        && loss == null
        && !holdsSandbox
        && !awaitsCapture()
        && !previews.hasOpen()
        && !workspaceRemoved
        && !keeping().isKept();
  }

  /** Whether nothing is left but to close the evidence. */
  public boolean awaitsClosing() {
    return end != null
        && (node == null || workspaceRemoved || loss != null)
        && !awaitsRecording()
        && closing == null;
  }
}
