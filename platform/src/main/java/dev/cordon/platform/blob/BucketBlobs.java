package dev.cordon.platform.blob;

import dev.cordon.platform.blob.s3.Bucket;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Blobs in a bucket, as {@code blobs/v1/sha256/abcd…}. A stored blob is never written again.
 *
 * <p>S3 cannot delete by age, so two empty objects keep a removal and a second put apart. Whoever
 * puts a stored blob writes a <i>claim</i>, waits while there is a <i>removal</i>, and then looks
 * whether the blob is still there. Whoever removes writes the removal and then looks for a claim.
 * Each writes before it reads, so at least one sees the other.
 */
public final class BucketBlobs implements Blobs {
  private static final String STORED = "blobs/v1/sha256/";
  private static final String CLAIMS = "blobs/v1/claims/";
  private static final String REMOVALS = "blobs/v1/removals/";
  private static final byte[] EMPTY = {};

  /** A removal that has not come to its delete in this time gives up. */
  private static final Duration LONGEST_REMOVAL = Duration.ofSeconds(30);

  /** A removal this old was left by a crash. It allows for a slow delete, and for clocks. */
  private static final Duration ABANDONED = Duration.ofMinutes(5);

  private final Bucket bucket;
  private final Path scratch;
  private final Room room;

  public BucketBlobs(Bucket bucket, Path scratch, Room room) {
    this.room = room;
    this.bucket = bucket;
    this.scratch = scratch;
  }

  /** The same store as a node sees it: what it puts goes to its staging. */
  public Blobs ofNode(String node) {
    return new Blobs() {
      @Override
      public BlobRef put(Source source) throws IOException {
        try (Spool spool = Spool.of(scratch, room, source)) {
          bucket.put(Staging.keyOf(node, spool.digest()), spool.file());
          return spool.blob();
        }
      }

      @Override
      public InputStream open(BlobRef blob) throws IOException {
        return BucketBlobs.this.open(blob);
      }

      @Override
      public boolean has(Digest digest) throws IOException {
        return BucketBlobs.this.has(digest);
      }

      @Override
      public boolean removeIfOlder(Digest digest, Instant than) throws IOException {
        throw new IOException("a node removes no blob");
      }
    };
  }

  @Override
  public BlobRef put(Source source) throws IOException {
    try (Spool spool = Spool.of(scratch, room, source)) {
      store(spool);
      return spool.blob();
    }
  }

  /**
   * Stores a blob that a node has staged, unless it is stored already. What is stored is this
   * process's own copy, which it has hashed, so the node gains nothing by changing its object.
   *
   * @throws Staging.Refused if the bytes are not there, or are not the ones named
   */
  public void take(String node, BlobRef blob) throws IOException {
    Digest digest = Digest.parse(blob.getDigest());
    String staged = Staging.keyOf(node, digest);
    Optional<Bucket.Entry> stored = claim(digest);
    if (stored.isEmpty()) {
      try (InputStream in = new CheckedStream(bucket.open(staged), blob);
          Spool spool = Spool.of(scratch, room, in::transferTo)) {
        store(spool);
      } catch (DamagedBlob e) {
        throw refused(node, blob, "has other bytes than that digest and size name", e);
      } catch (NoSuchFileException e) {
        stored = claim(digest); // Another gateway may just have taken it.
        if (stored.isEmpty()) {
          throw refused(node, blob, "was not uploaded", e);
        }
      }
    }
    if (stored.isPresent() && stored.get().size() != blob.getSize()) {
      throw new Staging.Refused("blob " + digest + " is not of the size that the report gives");
    }
    bucket.delete(staged);
  }

  @Override
  public InputStream open(BlobRef blob) throws IOException {
    try {
      return new CheckedStream(bucket.open(STORED + Digest.parse(blob.getDigest()).hex()), blob);
    } catch (NoSuchFileException e) {
      throw new MissingBlob(blob.getDigest());
    }
  }

  @Override
  public boolean has(Digest digest) throws IOException {
    return bucket.find(STORED + digest.hex()).isPresent();
  }

  @Override
  public boolean removeIfOlder(Digest digest, Instant than) throws IOException {
    String removal = REMOVALS + digest.hex();
    Instant deadline = Instant.now().plus(LONGEST_REMOVAL);
    if (!bucket.create(removal, EMPTY)) {
      if (isBeingRemoved(digest)) {
        return false;
      }
      bucket.put(removal, EMPTY);
    }
    Optional<Bucket.Entry> stored = bucket.find(STORED + digest.hex());
    boolean stays =
        stored.isPresent()
            && (!stored.get().at().isBefore(than)
                || bucket
                    .find(CLAIMS + digest.hex())
                    .filter(it -> !it.at().isBefore(than))
                    .isPresent()
                || Instant.now().isAfter(deadline));
    if (stored.isPresent() && !stays) {
      bucket.delete(STORED + digest.hex());
      bucket.delete(CLAIMS + digest.hex());
    }
    // Not after a failure, since a delete that got no answer may yet happen.
    bucket.delete(removal);
    return !stays;
  }

  private void store(Spool spool) throws IOException {
    while (claim(spool.digest()).isEmpty()) {
      if (bucket.create(STORED + spool.digest().hex(), spool.file())) {
        return;
      }
    }
  }

  /** The blob if it is stored, in which case it now counts as just put. */
  private Optional<Bucket.Entry> claim(Digest digest) throws IOException {
    boolean stored = has(digest);
    if (stored) {
      bucket.put(CLAIMS + digest.hex(), EMPTY);
    }
    try {
      while (isBeingRemoved(digest)) {
        Thread.sleep(100);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while " + digest + " was being removed");
    }
    return stored ? bucket.find(STORED + digest.hex()) : Optional.empty();
  }

  private boolean isBeingRemoved(Digest digest) throws IOException {
    return bucket
        .find(REMOVALS + digest.hex())
        .filter(removal -> removal.at().plus(ABANDONED).isAfter(Instant.now()))
        .isPresent();
  }

  private static IOException refused(String node, BlobRef blob, String why, IOException cause) {
    IOException refused =
        new Staging.Refused("blob " + blob.getDigest() + " of node " + node + " " + why);
    refused.initCause(cause);
    return refused;
  }
}
