package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The versions that a checkout's lockfiles named before any command could change them. */
public final class Lockfiles {
  private final Set<String> entries;

  private final LockfileWatch watch;
  private final Path cloned;
  private Map<String, Object> stampOfClone = Map.of();
  private Set<String> ofClone = Set.of();

  private Lockfiles(Set<String> entries, LockfileWatch watch, Path cloned) {
    this.entries = entries;
    this.watch = watch;
    this.cloned = cloned;
  }

  /**
   * Takes them from the run's first sandbox, and from then on from what {@code note} kept.
   *
   * @param cloned where those of a clone's base appear, should the run adopt one
   */
  public static Lockfiles of(LockfileWatch now, Path note, Path cloned) throws IOException {
    if (!Files.exists(note)) {
      String keys =
          now.entries().stream()
              .map(entry -> entry.key().replaceAll("[\r\n]", ""))
              .distinct()
              .sorted()
              .collect(Collectors.joining("\n"));
      Disk.write(note, keys.getBytes(UTF_8));
    }
    return new Lockfiles(Set.copyOf(Files.readAllLines(note)), now, cloned);
  }

  /** Maven and apt have no lockfile. */
  boolean name(Coordinates wanted) {
    return wanted.manager().equals("maven")
        || wanted.manager().equals("apt")
        || entries.contains(wanted.key())
        || ofClone().contains(wanted.key());
  }

  private synchronized Set<String> ofClone() {
    try {
      Map<String, Object> stamp = Files.readAttributes(cloned, "unix:ino,ctime");
      if (!stamp.equals(stampOfClone)) {
        ofClone =
            watch.entriesIn(cloned).stream().map(Coordinates::key).collect(Collectors.toSet());
        stampOfClone = stamp;
      }
      return ofClone;
    } catch (IOException noClone) {
      return Set.of();
    }
  }
}
