package dev.cordon.workspace.runs;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.workspace.tree.LfsSink;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Keeps a change's LFS objects in the blob store, as many as an event can name. */
final class LfsBlobs implements LfsSink {
  private static final int MAX_OBJECTS = 1000;

  private final Blobs blobs;
  private final Set<BlobRef> stored = new LinkedHashSet<>();

  LfsBlobs(Blobs blobs) {
    this.blobs = blobs;
  }

  @Override
  public LfsPointer store(InputStream content) throws IOException {
    BlobRef blob = blobs.put(content::transferTo);
    if (stored.add(blob) && stored.size() > MAX_OBJECTS) {
      throw ChangePack.tooLarge("holds more than " + MAX_OBJECTS + " LFS files");
    }
    return LfsPointer.of(blob);
  }

  List<BlobRef> stored() {
    return List.copyOf(stored);
  }
}
