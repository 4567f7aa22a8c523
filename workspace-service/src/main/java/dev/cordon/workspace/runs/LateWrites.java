package dev.cordon.workspace.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import dev.cordon.workspace.disk.Stat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * Finds the changed files that were written after a round's checks began, so that no check can have
 * tested them as they are from its start. It goes by the time of the inode's last change, which no
 * program can set.
 */
record LateWrites(NodeDisk disk) {
  private static final int LISTED_CHARS = 10_000;

  /** Lists the first of them, once the change is captured as {@code tree}. */
  List<String> of(Run run, String tree) throws IOException {
    Optional<Path> note =
        Script.checksRun(run).stream()
            .map(check -> disk.begun(run.id(), check.id()))
            .filter(Files::exists)
            .findFirst();
    if (note.isEmpty()) {
      return List.of();
    }
    long began = Stat.of(note.get()).changed();
    RunFolder folder = RunFolder.of(disk, run);
    List<String> late = new ArrayList<>();
    try (Repository store = Repositories.bare(folder.store());
        ObjectReader reader = store.newObjectReader()) {
      ObjectId base = Trees.of(reader, run.baseCommit().map(ObjectId::fromString));
      int chars = 0;
      for (TreeDiff.Difference each :
          TreeDiff.between(reader, base, ObjectId.fromString(tree)).differences()) {
        Path file = RawPaths.resolve(folder.project(), each.path());
        if (chars < LISTED_CHARS
            && each.after() != null
            && Files.exists(file, NOFOLLOW_LINKS)
            && Stat.of(file).changed() >= began) {
          late.add(new String(each.path().bytes(), UTF_8));
          chars += each.path().raw().length();
        }
      }
    }
    return late;
  }
}
