package dev.cordon.policy.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.Trees;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads both sides of each manifest in a change, from its pack. */
final class Dependencies {
  private static final long LARGEST_PACK = 256L << 20;
  private static final int LARGEST_MANIFEST = 1 << 20;
  private static final int MOST_MANIFESTS = 200;

  private Dependencies() {}

  static boolean isManifest(String path) {
    return PathPattern.anyMatches(Manifests.FILES, path.substring(path.lastIndexOf('/') + 1));
  }

  /** What was added, removed and changed, in words. */
  static List<String> changes(Run run, List<String> paths, Blobs blobs) throws IOException {
    ChangeCaptured captured = run.round().capture().orElseThrow();
    if (captured.getPack().getSize() > LARGEST_PACK
        || paths.stream().noneMatch(Dependencies::isManifest)) {
      return List.of();
    }
    Path scratch = Files.createTempDirectory("cordon-manifests");
    try (ChangePack pack =
        ChangePack.open(blobs, captured.getPack(), run.baseCommit(), captured.getTree(), scratch)) {
      Set<String> changes = new LinkedHashSet<>();
      for (TreeDiff.Difference file :
          pack.diff().differences().stream()
              .filter(it -> isManifest(it.path().raw()))
              .limit(MOST_MANIFESTS)
              .toList()) {
        changes.addAll(
            Manifests.changes(
                file.path().name(), text(pack, file.before()), text(pack, file.after())));
      }
      return List.copyOf(changes);
    } finally {
      Repositories.delete(scratch);
    }
  }

  private static String text(ChangePack pack, @Nullable TreeEntry file) throws IOException {
    return new String(Trees.head(pack.reader(), file, LARGEST_MANIFEST), UTF_8);
  }
}
