package dev.cordon.platform.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.blob.Staging;
import dev.cordon.platform.blob.s3.Bucket;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The packs of runs' snapshots in a bucket, as {@code blobs/v1/snapshots/RUN/PACK}. A run has its
 * own copy of all that it needs, a node adds only to the runs that are assigned to it, and no pack
 * is written twice. So no node can spoil what another has stored.
 */
public final class BucketPacks {
  private static final String STORED = "blobs/v1/snapshots/";
  private static final String KEY_ID = "blobs/v1/snapshot-key-id";

  /** Twice the largest snapshot, since a fork's first also brings its parent's packs. */
  private static final long MAX_BYTES = 128L << 30;

  private static final int MAX_PACKS = 150_000;

  /** What one run has in the bucket. */
  public record Holding(long bytes, Instant written) {
    Holding plus(Holding other) {
      return new Holding(
          bytes + other.bytes, written.isAfter(other.written) ? written : other.written);
    }
  }

  private final Bucket bucket;

  public BucketPacks(Bucket bucket) {
    this.bucket = bucket;
  }

  public boolean has(RunId run) throws IOException {
    return !names(run).isEmpty();
  }

  /** What each run has, by its id. */
  public Map<RunId, Holding> holdings() throws IOException {
    Map<RunId, Holding> found = new LinkedHashMap<>();
    bucket.list(
        STORED,
        pack -> {
          String run = pack.key().substring(STORED.length()).split("/", 2)[0];
          if (RunId.isValid(run)) {
            found.merge(new RunId(run), new Holding(pack.size(), pack.at()), Holding::plus);
          }
        });
    return found;
  }

  public void remove(RunId run) throws IOException {
    for (String name : names(run)) {
      bucket.delete(folderOf(run) + name);
    }
  }

  /**
   * Stores the packs that a node has staged for a run. S3 copies them unread: they are encrypted,
   * and whoever reads one checks it against the root that is on the log.
   *
   * @throws Staging.Refused if they are too many or too large, or the root's is not among them
   */
  public void take(String node, RunId run, Stored root) throws IOException {
    String staging = stagingOf(node, run);
    List<Bucket.Entry> staged = new ArrayList<>();
    bucket.list(
        staging,
        pack -> {
          staged.add(pack);
          if (staged.size() > MAX_PACKS) {
            throw new Staging.Refused("a snapshot adds at most " + MAX_PACKS + " packs");
          }
        });
    if (staged.stream().mapToLong(Bucket.Entry::size).sum() > MAX_BYTES
        || staged.stream().anyMatch(pack -> pack.size() > Bucket.MAX_BYTES)) {
      throw new Staging.Refused("the snapshot's packs are too large");
    }
    for (Bucket.Entry pack : staged) {
      String name = pack.key().substring(staging.length());
      if (Stored.isPack(name)) {
        String key = folderOf(run) + name;
        if (bucket.find(key).isEmpty() && !bucket.copy(pack, key) && bucket.find(key).isEmpty()) {
          throw new Staging.Refused("node " + node + " changed a pack while it was being stored");
        }
        bucket.delete(pack.key());
      }
    }
    if (bucket.find(folderOf(run) + root.pack()).isEmpty()) {
      throw new Staging.Refused("node " + node + " did not upload the snapshot");
    }
  }

  /**
   * Uploads those of a folder's packs that the bucket lacks.
   *
   * @param sent the packs that need not be sent again, to which it adds
   */
  void stage(String node, RunId run, Path folder, Set<String> sent) throws IOException {
    sent.addAll(names(run));
    try (Stream<Path> packs = Files.list(folder)) {
      for (Path pack : packs.toList()) {
        String name = String.valueOf(pack.getFileName());
        if (Stored.isPack(name) && !sent.contains(name)) {
          try (FileChannel file = FileChannel.open(pack)) {
            bucket.put(stagingOf(node, run) + name, file);
          }
          sent.add(name);
        }
      }
    }
  }

  /** Downloads a pack into a folder. */
  void fetch(RunId run, String name, Path folder) throws IOException {
    try (InputStream in = bucket.open(folderOf(run) + name)) {
      Path draft = Files.createTempFile(folder, ".draft", null);
      try {
        try (OutputStream out = Files.newOutputStream(draft)) {
          in.transferTo(out);
        }
        Disk.publish(draft, folder.resolve(name));
      } finally {
        Files.deleteIfExists(draft);
      }
    }
  }

  Pack open(RunId run, String name) throws IOException {
    String key = folderOf(run) + name;
    return new RangedPack(bucket, bucket.find(key).orElseThrow(() -> new NoSuchFileException(key)));
  }

  /**
   * Whether a key is the one that the bucket's snapshots are made with, as far as that is known.
   *
   * @param declare whether to make it known, if it is not
   */
  boolean fits(SnapshotKey key, boolean declare) throws IOException {
    byte[] id = key.nameOf(Digest.of(KEY_ID)).getBytes(US_ASCII);
    if (bucket.find(KEY_ID).isEmpty() && (!declare || bucket.create(KEY_ID, id))) {
      return true;
    }
    try (InputStream in = bucket.open(KEY_ID)) {
      return Arrays.equals(in.readNBytes(id.length + 1), id);
    }
  }

  private Set<String> names(RunId run) throws IOException {
    Set<String> names = new HashSet<>();
    bucket.list(folderOf(run), pack -> names.add(pack.key().substring(folderOf(run).length())));
    return names;
  }

  private static String folderOf(RunId run) {
    return STORED + run + "/";
  }

  private static String stagingOf(String node, RunId run) {
    return Staging.of(node) + "snapshots/" + run + "/";
  }
}
