package dev.cordon.platform.node;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A name in a sandbox, as its commands see it. The sandbox and its node may have made it up.
 *
 * @param type for a link, that of what it leads to
 * @param mode the permissions, as for {@code chmod}
 * @param target where a link points
 */
public record FileEntry(
    String path,
    Type type,
    long size,
    int mode,
    String owner,
    String group,
    Instant modified,
    Optional<String> target) {
  /** The most that one listing holds. */
  public static final int MOST_LISTED = 20_000;

  /** The most levels that a listing goes down. */
  public static final int DEEPEST = 100;

  /** What a name stands for. */
  public enum Type {
    file,
    folder,
    /** A link that leads nowhere. */
    link,
    /** A pipe, socket or device. */
    other
  }

  public FileEntry {
    if (!path.startsWith("/") || size < 0 || mode < 0 || mode > 07777) {
      throw new IllegalArgumentException("no file has such a path, size or mode");
    }
    Stream.of(type, owner, group, modified).forEach(Objects::requireNonNull);
  }
}
