package dev.cordon.review.page.diff;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.patch.RoundPatch;
import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Gives a round's patch, or the one between two rounds. Those are worked out, and never stored. */
public final class RoundPatches {
  private static final int MOST_BYTES = 32 << 20;
  private static final int REMEMBERED = 8;

  /** Two rounds differ by more than a page will hold in memory. */
  public static final class TooLarge extends IOException {
    TooLarge() {
      super("the rounds differ by more than " + Words.size(MOST_BYTES));
    }
  }

  private final Blobs blobs;
  private final Path scratch;
  private final Map<String, SoftReference<byte[]>> known = new LinkedHashMap<>(16, 0.75f, true);

  public RoundPatches(Blobs blobs, Path scratch) {
    this.blobs = blobs;
    this.scratch = scratch;
  }

  /** Both rounds' changes must be recorded. */
  public Patch of(Run run, Round round, Optional<Round> since) {
    BlobRef whole = round.change().orElseThrow().getPatch();
    if (since.isEmpty()) {
      return new Patch(whole.getDigest(), () -> blobs.open(whole));
    }
    String key = since.get().change().orElseThrow().getPatch().getDigest() + whole.getDigest();
    return new Patch(key, () -> new ByteArrayInputStream(between(key, run, since.get(), round)));
  }

  private synchronized byte[] between(String key, Run run, Round earlier, Round later)
      throws IOException {
    // Evidence that was deleted is not shown from memory.
    blobs.open(later.capture().orElseThrow().getPack()).close();
    Optional<byte[]> remembered = Optional.ofNullable(known.get(key)).map(SoftReference::get);
    if (remembered.isPresent()) {
      return remembered.get();
    }
    Bounded out = new Bounded();
    RoundPatch.write(blobs, scratch, run, earlier, later, out);
    byte[] patch = out.kept.toByteArray();
    known.put(key, new SoftReference<>(patch));
    if (known.size() > REMEMBERED) {
      known.remove(known.keySet().iterator().next());
    }
    return patch;
  }

  private static final class Bounded extends OutputStream {
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    @Override
    public void write(int next) throws IOException {
      write(new byte[] {(byte) next}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      if (length > MOST_BYTES - kept.size()) {
        throw new TooLarge();
      }
      kept.write(bytes, from, length);
    }
  }
}
