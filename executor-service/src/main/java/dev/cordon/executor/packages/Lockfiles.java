package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;

/** The versions that a checkout's lockfiles named before any command could change them. */
public final class Lockfiles {
  private final Set<String> entries;

  private Lockfiles(Set<String> entries) {
    this.entries = entries;
  }

  /** Takes them from the run's first sandbox, and from then on from what {@code note} kept. */
  public static Lockfiles of(LockfileWatch now, Path note) throws IOException {
    if (!Files.exists(note)) {
      String keys =
          now.entries().stream()
              .map(entry -> entry.key().replaceAll("[\r\n]", ""))
              .distinct()
              .sorted()
              .collect(Collectors.joining("\n"));
      Disk.write(note, keys.getBytes(UTF_8));
    }
    return new Lockfiles(Set.copyOf(Files.readAllLines(note)));
  }

  /** Maven and apt have no lockfile. */
  boolean name(Coordinates wanted) {
    return wanted.manager().equals("maven")
        || wanted.manager().equals("apt")
        || entries.contains(wanted.key());
  }
}
