package dev.cordon.platform.git.patch;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * What changed from one round's change to a later one's. Both packs together hold all that differs.
 */
public final class RoundPatch {
  private RoundPatch() {}

  /**
   * Writes the patch between two rounds whose changes are recorded, by way of a folder under {@code
   * scratch}.
   */
  public static void write(
      Blobs blobs, Path scratch, Run run, Round earlier, Round later, OutputStream out)
      throws IOException {
    ChangeCaptured from = earlier.capture().orElseThrow();
    ChangeCaptured to = later.capture().orElseThrow();
    try (ChangePack pack =
        ChangePack.open(blobs, to.getPack(), run.baseCommit(), to.getTree(), scratch)) {
      TreeDiff diff = pack.since(blobs, from.getPack(), from.getTree());
      PatchWriter writer = new PatchWriter(pack.reader(), out);
      for (FilePatch file : Renames.find(pack.reader(), diff.differences())) {
        writer.write(file);
      }
    }
  }
}
