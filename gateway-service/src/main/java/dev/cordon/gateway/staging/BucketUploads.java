package dev.cordon.gateway.staging;

import dev.cordon.platform.blob.BucketBlobs;
import dev.cordon.platform.blob.Staging;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.snapshot.BucketPacks;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.CaptureAbandoned;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Takes reports' blobs and packs out of staging, and settles a run whose report is refused. */
public final class BucketUploads implements Uploads {
  /** Room for the largest change and its artifacts, which a node holds to 2 GiB and 500 MiB. */
  private static final long MAX_BYTES = 4L << 30;

  /** As {@link BucketBlobs#take}. */
  @FunctionalInterface
  public interface BlobTaker {
    void take(String node, BlobRef blob) throws IOException;
  }

  /** As {@link BucketPacks#take}. */
  @FunctionalInterface
  public interface PackTaker {
    void take(String node, RunId run, Stored root) throws IOException;
  }

  private final BlobTaker blobs;
  private final PackTaker packs;
  private final Function<RunId, Optional<Run>> openRuns;
  private final Proposer log;

  public BucketUploads(
      BlobTaker blobs, PackTaker packs, Function<RunId, Optional<Run>> openRuns, Proposer log) {
    this.blobs = blobs;
    this.packs = packs;
    this.openRuns = openRuns;
    this.log = log;
  }

  @Override
  @SuppressWarnings("UnusedException") // Its message says all.
  public void take(String node, RunEvent event) throws IOException, InterruptedException {
    try {
      if (event.getBody() instanceof ChangeCaptured capture) {
        for (BlobRef blob : blobsOf(capture)) {
          blobs.take(node, blob);
        }
      } else if (event.getBody() instanceof SnapshotTaken taken && taken.getRoot().isPresent()) {
        packs.take(node, new RunId(event.getRun()), Stored.parse(taken.getRoot().get()));
      }
    } catch (Staging.Refused | DamagedSnapshot e) {
      String why = String.valueOf(e.getMessage());
      settle(event, why);
      throw new Unreadable(why);
    }
  }

  private static Set<BlobRef> blobsOf(ChangeCaptured capture) throws Staging.Refused {
    Set<BlobRef> named = new LinkedHashSet<>(List.of(capture.getPack()));
    capture.getArtifacts().stream().map(Artifact::getContent).forEach(named::add);
    named.addAll(capture.getLfsObjects());
    capture.getLeftOut().ifPresent(named::add);
    long room = MAX_BYTES;
    for (BlobRef blob : named) {
      if (!blob.getDigest().matches("sha256:[0-9a-f]{64}") || blob.getSize() < 0) {
        throw new Staging.Refused("the report names a blob by no valid digest and size");
      }
      room -= blob.getSize();
      if (room < 0) {
        throw new Staging.Refused("the report's blobs are over the limit of 4 GiB");
      }
    }
    return named;
  }

  /** A run goes on without a snapshot, and fails without its change. A stale report harms none. */
  private void settle(RunEvent event, String why) throws IOException, InterruptedException {
    RunId id = new RunId(event.getRun());
    Optional<Run> run = openRuns.apply(id);
    if (run.isEmpty() || !(Fold.apply(run, event) instanceof Outcome.Accepted)) {
      return;
    }
    if (event.getBody() instanceof SnapshotTaken taken) {
      log.propose(
          run.get(),
          SnapshotTaken.newBuilder()
              .setNumber(taken.getNumber())
              .setKind(taken.getKind())
              .setSeq(taken.getSeq())
              .setWarnings(List.of("A snapshot was not taken: " + why))
              .build());
      return;
    }
    Failure failure = new Failure("blob_refused", "The node's change was refused: " + why);
    if (!run.get().hasEnded()) {
      log.propose(run.get(), new RunFailed(failure));
    }
    Optional<Run> ended = openRuns.apply(id).filter(Run::awaitsCapture);
    if (ended.isPresent()) {
      log.propose(ended.get(), new CaptureAbandoned(failure));
    }
  }
}
