package dev.cordon.platform.node;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.disk.Disk;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lockfiles of an adopted clone's base, from the node's own fetch. The workspace service sets
 * them aside for the executor, where no command can change them and each snapshot holds them.
 */
public record ClonedLockfiles(NodeDisk disk, RunId run) {
  private static final int DEEPEST = 5;
  private static final int MOST = 2000;

  /** Wider than the formats that the executor reads. */
  private static final Pattern NAME =
      Pattern.compile(
          ".*(lock|shrinkwrap|requirements|constraints).*\\.(json|yaml|toml|txt)|.*\\.lock|go\\.sum");

  /** It is missing until a clone is adopted, and is replaced whole. */
  public Path folder() {
    return disk.run(run).resolve("clone-lockfiles-v1");
  }

  /** Moves them out of a checkout of the node's own, into a new folder beside it. */
  public static Path takeFrom(Path checkout) throws IOException {
    Path draft = Disk.privateFolder(checkout.resolveSibling("lockfiles"));
    List<Path> found;
    try (Stream<Path> files = Files.walk(checkout, DEEPEST)) {
      found =
          files
              .filter(file -> NAME.matcher(String.valueOf(file.getFileName())).matches())
              .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
              .limit(MOST)
              .toList();
    }
    for (int number = 0; number < found.size(); number++) {
      Path place = Files.createDirectory(draft.resolve(Integer.toString(number)));
      Files.move(found.get(number), place.resolve(found.get(number).getFileName()));
    }
    return draft;
  }
}
