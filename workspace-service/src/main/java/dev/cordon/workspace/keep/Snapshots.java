package dev.cordon.workspace.keep;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.run.Keeping;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Snapshot;
import dev.cordon.platform.secret.HeldSecrets;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotDiff;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.avro.BrokeredSecret;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.PathChange;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.avro.WrittenPath;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.snapshot.Restorer;
import dev.cordon.workspace.snapshot.Walk;
import dev.cordon.workspace.snapshot.Watchdog;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes and restores a run's snapshots. Each holds the run's whole folder, so any node can go on
 * from it.
 */
final class Snapshots {
  private static final Logger LOG = LoggerFactory.getLogger(Snapshots.class);
  private static final String HOME = String.join("/", SnapshotStore.HOME);
  private static final String EXECUTOR = SnapshotStore.HOME.get(0) + "/";
  private static final Duration LONGEST_OPEN = Duration.ofSeconds(30);
  private static final int MAX_LISTED_COMMANDS = 200;
  private static final int LISTED_PATH_CHARACTERS = 16_000;

  private final NodeDisk disk;
  private final SnapshotStore store;
  private final Function<RunId, Optional<Run>> openRuns;

  Snapshots(NodeDisk disk, SnapshotStore store, Function<RunId, Optional<Run>> openRuns) {
    this.disk = disk;
    this.store = store;
    this.openRuns = openRuns;
  }

  /**
   * Of the executor's files, which hold commands' inputs and secrets, only the agent's home is
   * kept.
   */
  static boolean isKept(String path) {
    return !path.startsWith(EXECUTOR)
        || path.startsWith(HOME + "/")
        || (HOME + "/").startsWith(path + "/");
  }

  /** A snapshot that cannot be taken is recorded as such, and the run goes on without it. */
  @SuppressWarnings("UnusedException") // The cause is not masked.
  SnapshotTaken take(Run run, Cancellation cancellation) {
    Keeping keeping = run.keeping();
    SnapshotTaken.Builder event =
        SnapshotTaken.newBuilder()
            .setNumber(keeping.snapshots().size() + 1)
            .setKind(keeping.dueSnapshot().orElseThrow())
            .setSeq(run.events())
            .setSecrets(secretsOf(run.terms().getEgress()));
    try {
      Watchdog watchdog = new Watchdog(LONGEST_OPEN);
      Cancellation unwanted =
          () -> Thread.currentThread().isInterrupted() || cancellation.requested();
      watchdog.supervise(() -> fill(event, run, watchdog, unwanted));
    } catch (IOException e) {
      cancellation.check();
      if (e instanceof Watchdog.Stalled && !openRuns.apply(run.id()).orElse(run).hasEnded()) {
        // Each stall costs the node a thread, so a run does not get to cause many.
        throw new RunFailure("snapshot_stalled", "A checkpoint hung: " + masked(run, e));
      }
      LOG.warn("Run {} goes on without a snapshot: {}", run.id(), masked(run, e));
      event.setWarnings(List.of("A snapshot was not taken: " + Excerpt.of(masked(run, e), 300)));
    }
    // Asked after the walk, since a command that started during it may have written too.
    List<String> writers = openRuns.apply(run.id()).orElse(run).keeping().writers();
    return event.setCommands(writers.stream().limit(MAX_LISTED_COMMANDS).toList()).build();
  }

  WorkspaceRestored restore(Run run, Cancellation cancellation) throws IOException {
    Snapshot snapshot = run.keeping().dueRestoration().orElseThrow();
    replace(run.id(), snapshot.root().orElseThrow(), cancellation);
    return new WorkspaceRestored(run.keeping().restorations() + 1, snapshot.number());
  }

  WorkspaceReady fork(Run run, Cancellation cancellation) throws IOException {
    Parent parent = run.accepted().getParent().orElseThrow();
    store.inherit(store.of(new RunId(parent.getRun())), store.of(run.id()));
    replace(run.id(), parent.getRoot(), cancellation);
    ForkBranch.start(disk.project(run.id()), run.id().branch());
    return WorkspaceReady.newBuilder()
        .setBaseCommit(parent.getBaseCommit().orElse(null))
        .setBaseRef(parent.getBaseRef().orElse(null))
        .setBranch(run.id().branch())
        .build();
  }

  /** A failure names a path, which a command chose. */
  private String masked(Run run, IOException failure) {
    try {
      return new HeldSecrets(disk, run.id()).masker().mask(String.valueOf(failure.getMessage()));
    } catch (IOException e) {
      return failure.getClass().getSimpleName();
    }
  }

  private static List<String> secretsOf(EgressTerms terms) {
    return Stream.of(
            terms.getExposed().stream(),
            terms.getForCommands().stream(),
            terms.getBrokered().stream().map(BrokeredSecret::getName))
        .flatMap(names -> names)
        .distinct()
        .sorted()
        .toList();
  }

  private SnapshotTaken.Builder fill(
      SnapshotTaken.Builder event, Run run, Watchdog watchdog, Cancellation cancellation)
      throws IOException {
    Optional<String> head = run.keeping().head();
    Optional<Stored> before =
        head.isPresent() ? Optional.of(Stored.parse(head.get())) : Optional.empty();
    Masker secrets = new HeldSecrets(disk, run.id()).masker();
    Optional<Watchdog> live =
        Optional.of(watchdog).filter(unused -> run.holdsSandbox() || run.wantsSandbox());
    try (SnapshotReader reader = store.reader(store.of(run.id()));
        SnapshotWriter writer = store.writer(store.of(run.id()))) {
      Walk.Result result =
          new Walk(reader, writer, Snapshots::isKept, live, cancellation)
              .take(disk.run(run.id()), before);
      if (before.isPresent()) {
        Written written = new Written();
        SnapshotDiff.between(reader, before.get(), result.root(), written);
        written.first.replaceAll(
            each -> new WrittenPath(secrets.mask(each.getPath()), each.getChange()));
        event.setWritten(written.count).setPaths(written.first);
      }
      return event
          .setRoot(result.root().toString())
          .setFiles(result.files())
          .setBytes(result.bytes())
          .setWarnings(secrets.mask(result.warnings(), false));
    }
  }

  private void replace(RunId id, String root, Cancellation cancellation) throws IOException {
    Removal.remove(disk.run(id));
    try (SnapshotReader reader = store.reader(store.of(id))) {
      new Restorer(reader, cancellation)
          .restore(Stored.parse(root), Disk.privateFolder(disk.run(id)));
    }
  }

  /** Counts the paths that differ, and lists the first. */
  private static final class Written implements SnapshotDiff.Visitor {
    private final List<WrittenPath> first = new ArrayList<>();
    private long count;
    private long characters;

    @Override
    public void differs(GitPath path, @Nullable Item before, @Nullable Item after) {
      count++;
      characters += path.raw().length();
      if (characters <= LISTED_PATH_CHARACTERS) {
        PathChange change =
            before == null
                ? PathChange.added
                : after == null ? PathChange.deleted : PathChange.modified;
        first.add(new WrittenPath(path.toString(), change));
      }
    }
  }
}
