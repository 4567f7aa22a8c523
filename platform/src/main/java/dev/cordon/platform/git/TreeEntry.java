package dev.cordon.platform.git;

import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;

/**
 * One entry of a tree.
 *
 * @param name its name, one byte in each character
 */
public record TreeEntry(String name, Kind kind, ObjectId id) {
  /** What an entry can be, with the only mode that git writes for it. */
  public enum Kind {
    FILE(FileMode.REGULAR_FILE),
    EXECUTABLE(FileMode.EXECUTABLE_FILE),
    LINK(FileMode.SYMLINK),
    FOLDER(FileMode.TREE),
    SUBMODULE(FileMode.GITLINK);

    private final int mode;

    Kind(FileMode mode) {
      this.mode = mode.getBits();
    }

    public int mode() {
      return mode;
    }

    public boolean isFile() {
      return this == FILE || this == EXECUTABLE;
    }

    public boolean isBlob() {
      return isFile() || this == LINK;
    }
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }

  /** Git sorts a folder as if its name ended in a slash. */
  String sortKey() {
    return isFolder() ? name + "/" : name;
  }
}
