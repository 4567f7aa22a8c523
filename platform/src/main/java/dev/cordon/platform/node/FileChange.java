package dev.cordon.platform.node;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that happened in a watched folder.
 *
 * @param name the path below that folder
 * @param entry what was there a moment later, if anything
 */
public record FileChange(Type type, String name, Optional<FileEntry> entry) {
  /** What happened. A move is a {@code rename} of the old name and a {@code create} of the new. */
  public enum Type {
    create,
    write,
    remove,
    rename,
    chmod
  }

  /** Hears of a watch, on the thread that began it. It ends the watch by throwing. */
  @FunctionalInterface
  public interface Listener {
    /** Gets no change once the watch is in place, and after each quiet second. */
    void hear(Optional<FileChange> change) throws IOException;
  }

  public FileChange {
    Stream.of(type, name).forEach(Objects::requireNonNull);
  }
}
