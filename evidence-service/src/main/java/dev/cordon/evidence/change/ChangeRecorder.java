package dev.cordon.evidence.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.patch.FilePatch;
import dev.cordon.platform.git.patch.PatchWriter;
import dev.cordon.platform.git.patch.Renames;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.ChangedPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a captured change into its patch and its list of paths, trusting only object ids. */
public final class ChangeRecorder {
  /** What the listed paths may take of an event. */
  private static final int LISTED_BYTES = 100_000;

  private static final int BYTES_PER_ENTRY = 24;

  private final Blobs blobs;
  private final Path scratch;

  /**
   * Makes a recorder, which many threads may share.
   *
   * @param scratch where a pack is unpacked while it is read
   */
  public ChangeRecorder(Blobs blobs, Path scratch) {
    this.blobs = blobs;
    this.scratch = scratch;
  }

  /**
   * Derives the patch from the base to the captured tree. The same pack gives the same result.
   *
   * @throws RunFailure {@code bad_change} or {@code change_too_large}
   */
  public ChangeRecorded record(Optional<String> baseCommit, ChangeCaptured captured)
      throws IOException {
    try (ChangePack pack =
        ChangePack.open(blobs, captured.getPack(), baseCommit, captured.getTree(), scratch)) {
      List<TreeDiff.Difference> differences = pack.diff().differences();
      List<ChangedPath> paths = new ArrayList<>();
      BlobRef patch =
          blobs.put(
              out -> {
                PatchWriter writer = new PatchWriter(pack.reader(), out);
                for (FilePatch file : Renames.find(pack.reader(), differences)) {
                  paths.add(writer.write(file));
                }
              });
      BlobRef allPaths =
          blobs.put(
              out -> {
                for (TreeDiff.Difference difference : differences) {
                  out.write(difference.path().bytes());
                  out.write(0);
                }
              });
      return ChangeRecorded.newBuilder()
          .setTree(captured.getTree())
          .setPatch(patch)
          .setFiles(paths.size())
          .setAdded(paths.stream().mapToLong(ChangedPath::getAdded).sum())
          .setRemoved(paths.stream().mapToLong(ChangedPath::getRemoved).sum())
          .setPaths(firstOf(paths))
          .setAllPaths(allPaths)
          .build();
    }
  }

  private static List<ChangedPath> firstOf(List<ChangedPath> paths) {
    List<ChangedPath> listed = new ArrayList<>();
    long bytes = 0;
    for (ChangedPath path : paths) {
      String names = path.getPath() + path.getFrom().orElse("");
      bytes += BYTES_PER_ENTRY + names.getBytes(UTF_8).length;
      if (bytes > LISTED_BYTES) {
        break;
      }
      listed.add(path);
    }
    return listed;
  }
}
