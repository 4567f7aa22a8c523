package dev.cordon.platform.snapshot;

/**
 * One name in a folder of a snapshot.
 *
 * @param name one byte in each character
 * @param mode the permissions, never with set-user-id or set-group-id
 * @param modified in nanoseconds
 * @param stamp by which the next snapshot sees, without reading it, that a file has not changed
 * @param content a file's bytes, a link's target, or a folder's {@link Listing}
 */
public record Item(String name, Kind kind, int mode, long modified, Stamp stamp, Stored content) {
  /** What a name can be. The order is part of the format. */
  public enum Kind {
    FILE,
    LINK,
    FOLDER
  }

  /** An inode, and when it last changed. */
  public record Stamp(long inode, long changed) {
    /** Matches no file. */
    public static final Stamp NONE = new Stamp(0, Long.MIN_VALUE);
  }

  public Item {
    if (name.isEmpty()
        || name.equals(".")
        || name.equals("..")
        || name.indexOf('/') >= 0
        || name.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("a name would lead out of its folder");
    }
    mode &= 01777;
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }
}
