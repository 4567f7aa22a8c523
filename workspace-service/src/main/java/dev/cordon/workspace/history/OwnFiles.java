package dev.cordon.workspace.history;

import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps a task's local path away from Cordon's own files: tokens and secrets in its home, and the
 * mirrors and other runs' workspaces on the node's disk.
 */
public record OwnFiles(Path home, Path nodeDisk) {
  /** For a path whose commits are read. */
  void checkRepository(Remote remote) throws IOException {
    if (remote.isLocal() && real(remote).startsWith(real(nodeDisk))) {
      throw refusal(remote);
    }
  }

  /** For a path whose files are taken as they are. */
  public void checkFiles(Remote remote) throws IOException {
    if (remote.isLocal()
        && (real(remote).startsWith(real(home)) || real(home).startsWith(real(remote)))) {
      throw refusal(remote);
    }
  }

  private static Path real(Remote remote) throws IOException {
    return real(RawPaths.ofText(remote.location()));
  }

  private static Path real(Path path) throws IOException {
    return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
  }

  private static RunFailure refusal(Remote remote) {
    return new RunFailure(
        "repository_refused",
        remote + " overlaps Cordon's own home, which no run may read. Move one of them.");
  }
}
