package dev.cordon.executor.sandbox;

import dev.cordon.platform.node.FileChange;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.util.List;

/**
 * A sandbox's files and folders, as a command would see and change them. Each method throws {@link
 * FileException} where a command would fail too.
 */
public interface FileTree {
  FileEntry stat(SandboxPath path) throws IOException;

  /** What a folder holds, so many levels down, in the order of the paths. No link is entered. */
  List<FileEntry> list(SandboxPath folder, int depth) throws IOException;

  /** Also makes the folders above it. */
  void makeFolder(SandboxPath path) throws IOException;

  /** Makes missing folders, replaces a file or an empty folder, and crosses mounts. */
  void move(SandboxPath from, SandboxPath to) throws IOException;

  /** Removes a folder with all that it holds, but never empties a mount point. */
  void remove(SandboxPath path) throws IOException;

  /** Ends only by throwing: when the listener does, or the folder or the sandbox goes. */
  void watch(SandboxPath folder, boolean recursive, FileChange.Listener listener)
      throws IOException;
}
