package dev.cordon.evidence.verify;

import dev.cordon.evidence.bundle.Attachments;
import dev.cordon.evidence.change.ChangeRecorder;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Ties the change and the artifacts to the events, and derives each round's patch from its pack
 * again.
 */
record ChangeCheck(Contents contents, Run run, Blobs blobs, Path scratch) {
  /** Files that were lost before the run closed are let pass, but for a patch or a pack. */
  void check(List<String> missing) throws IOException {
    for (Map.Entry<String, BlobRef> file : Attachments.of(run).entrySet()) {
      String name = file.getKey();
      boolean excused = !contents.has(name) && missing.contains(name);
      if (!excused && !contents.digestOf(name).equals(file.getValue().getDigest())) {
        throw Contents.swapped(name, "is not the one that the events name");
      }
    }
    for (Round round : run.round().history()) {
      if (round.change().isPresent()) {
        derive(Attachments.folderOf(run, round), round.capture().orElseThrow());
      }
    }
  }

  private void derive(String folder, ChangeCaptured capture) throws IOException {
    String pack = folder + "change.pack";
    String patch = folder + "change.patch";
    try (InputStream in = contents.open(pack)) {
      blobs.put(in::transferTo);
    }
    BlobRef derived;
    try {
      derived = new ChangeRecorder(blobs, scratch).record(run.baseCommit(), capture).getPatch();
    } catch (RunFailure e) {
      throw Contents.swapped(
          pack, "does not lead from the base commit to the tree. " + e.getMessage());
    }
    if (!derived.getDigest().equals(contents.digestOf(patch))
        && !PatchMeaning.of(blobs.open(derived)).equals(PatchMeaning.of(contents.open(patch)))) {
      throw Contents.swapped(patch, "is not the one that the pack gives");
    }
  }
}
