package dev.cordon.platform.service;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.BucketBlobs;
import dev.cordon.platform.blob.FolderBlobs;
import dev.cordon.platform.blob.Staging;
import dev.cordon.platform.blob.s3.Address;
import dev.cordon.platform.blob.s3.Bucket;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.snapshot.BucketPacks;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where this process finds blobs and snapshots: in a bucket, or else in its home. */
public final class Storage implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

  /** A bucket, and the two stores in it. */
  public record Shared(Bucket bucket, BucketBlobs blobs, BucketPacks packs) {}

  private final Settings settings;
  private final Optional<Shared> shared;
  private final Blobs blobs;

  /** Throws if there is a bucket that this process cannot use. */
  Storage(Settings settings, Optional<Address> address, Space space) throws IOException {
    this.settings = settings;
    if (address.isEmpty()) {
      if (!settings.isStandalone()) {
        LOG.warn("Without cordon.blobs, only processes with this home see what this one stores");
      }
      shared = Optional.empty();
      blobs = new FolderBlobs(settings.folder("blobs"), space::requireForFiles);
      return;
    }
    Bucket bucket = new Bucket(address.get());
    bucket.check();
    if (settings.isNode()) {
      bucket.put(Staging.of(settings.node()) + "probe", new byte[0]);
    }
    BucketBlobs stored = new BucketBlobs(bucket, settings.folder("spool"), space::requireForFiles);
    shared = Optional.of(new Shared(bucket, stored, new BucketPacks(bucket)));
    blobs = settings.isNode() ? stored.ofNode(settings.node()) : stored;
  }

  public Optional<Shared> shared() {
    return shared;
  }

  /** Opens the snapshots, which takes their key. */
  public SnapshotStore snapshots() throws IOException {
    if (shared.isEmpty()) {
      return new SnapshotStore(settings.home());
    }
    if (!settings.isStandalone()) {
      SnapshotStore.requireKey(settings.home());
    }
    return new SnapshotStore(settings.home(), shared.get().packs(), !settings.isNode());
  }

  /** Whether a run's snapshots are there. It takes no key. */
  public boolean hasSnapshots(RunId run) throws IOException {
    return shared.isPresent()
        ? shared.get().packs().has(run)
        : Files.isDirectory(SnapshotStore.folderOf(settings.home(), run));
  }

  Blobs blobs() {
    return blobs;
  }

  @Override
  public void close() {
    shared.ifPresent(it -> it.bucket().close());
  }
}
