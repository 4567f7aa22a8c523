package dev.cordon.workspace.keep;

import dev.cordon.platform.blob.s3.Unavailable;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.node.NodeDisk;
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
import dev.cordon.schemas.avro.BrokeredSecret;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.PathChange;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.avro.WorkspaceRestored;
import dev.cordon.schemas.avro.WrittenPath;
import dev.cordon.schemas.run.Keeping;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Snapshot;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.snapshot.Restorer;
import dev.cordon.workspace.snapshot.Walk;
import dev.cordon.workspace.snapshot.Watchdog;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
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
  private static final Duration LONGEST_OPEN = Duration.ofSeconds(30);
  private static final Duration RETRY = Duration.ofSeconds(2);
  private static final int MAX_LISTED_COMMANDS = 200;
  private static final int LISTED_PATH_CHARACTERS = 16_000;

  private final NodeDisk disk;
  private final SnapshotStore store;
  private final Luggage luggage;

  /** Snapshots whose runs have not moved since, so that a slow gateway causes no second upload. */
  private final Map<RunId, SnapshotTaken> unanswered = new ConcurrentHashMap<>();

  private final Function<RunId, Optional<Run>> openRuns;

  Snapshots(NodeDisk disk, SnapshotStore store, Function<RunId, Optional<Run>> openRuns) {
    this.disk = disk;
    this.store = store;
    this.luggage = new Luggage(disk);
    this.openRuns = openRuns;
  }

  /**
   * A snapshot that cannot be taken is recorded as such, and the run goes on without it. One that
   * only finds S3 down stays owed.
   */
  SnapshotTaken take(Run run, Cancellation cancellation) throws Unavailable {
    unanswered
        .entrySet()
        .removeIf(
            last ->
                openRuns
                    .apply(last.getKey())
                    .filter(now -> now.events() == last.getValue().getSeq())
                    .isEmpty());
    SnapshotTaken taken = unanswered.get(run.id());
    if (taken == null) {
      taken = takeAnew(run, cancellation);
      unanswered.put(run.id(), taken);
    }
    return taken;
  }

  @SuppressWarnings("UnusedException") // The cause is not masked.
  private SnapshotTaken takeAnew(Run run, Cancellation cancellation) throws Unavailable {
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
    } catch (Unavailable e) {
      throw e;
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
    replace(run, store.reader(run.id()), snapshot.root().orElseThrow(), cancellation);
    return new WorkspaceRestored(run.keeping().restorations() + 1, snapshot.number());
  }

  WorkspaceReady fork(Run run, Cancellation cancellation) throws IOException {
    Parent parent = run.accepted().getParent().orElseThrow();
    replace(
        run, store.inherit(new RunId(parent.getRun()), run.id()), parent.getRoot(), cancellation);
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
    luggage.pack(run, store.isInBucket());
    try (SnapshotReader reader = store.reader(run.id());
        SnapshotWriter writer = store.writer(store.of(run.id()))) {
      Walk.Result result =
          new Walk(reader, writer, RunLayout::isKept, live, cancellation)
              .take(disk.run(run.id()), before);
      upload(run, cancellation);
      if (before.isPresent()) {
        Written written = new Written();
        SnapshotDiff.between(reader, run.checkoutPlace(), before.get(), result.root(), written);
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

  /** It waits here while S3 is down, since each new walk would store the files once more. */
  private void upload(Run run, Cancellation cancellation) throws IOException {
    Set<String> sent = new HashSet<>();
    while (true) {
      try {
        store.upload(run.node().orElseThrow(), run.id(), sent);
        return;
      } catch (Unavailable e) {
        LOG.warn("The snapshot of run {} waits: {}", run.id(), e.getMessage());
        LockSupport.parkNanos(RETRY.toNanos());
        cancellation.check();
      }
    }
  }

  private void replace(Run run, SnapshotReader reader, String root, Cancellation cancellation)
      throws IOException {
    RunId id = run.id();
    try (reader) {
      RunLayout.check(reader, Stored.parse(root));
      Removal.remove(disk.run(id));
      new Restorer(reader, cancellation)
          .restore(Stored.parse(root), Disk.privateFolder(disk.run(id)));
    }
    luggage.unpack(run);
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
