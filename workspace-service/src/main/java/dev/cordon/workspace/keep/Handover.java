package dev.cordon.workspace.keep;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.secret.HeldSecrets;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Passes on what a node holds beside a run's files and in no snapshot: the secrets that the run has
 * had, which its capture must still recognise after they change, and what its lockfiles first
 * named. It serves nodes that share a disk; others have {@link Luggage}.
 */
final class Handover {
  private final NodeDisk disk;

  Handover(NodeDisk disk) {
    this.disk = disk;
  }

  /** Takes them from the node on which the run was paused. */
  void resume(RunId run) throws IOException {
    Optional<NodeDisk> holder = holderOf(run);
    if (holder.isPresent() && !Files.exists(disk.egress(run))) {
      Disk.privateFolder(Objects.requireNonNull(disk.egress(run).getParent()));
      Files.move(holder.get().egress(run), disk.egress(run), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /**
   * Copies them from a parent that is still open. Revoking what it minted stays the parent's job.
   */
  void fork(RunId parent, RunId fork) throws IOException {
    Optional<NodeDisk> holder = holderOf(parent);
    if (holder.isPresent()) {
      copy(
          holder.get().egress(parent),
          disk.egress(fork),
          new HeldSecrets(holder.get(), parent).minted().folder());
    }
  }

  private static void copy(Path from, Path to, Path leftOut) throws IOException {
    Disk.privateFolder(to);
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.filter(each -> !each.equals(leftOut)).toList()) {
        Path copy = to.resolve(Objects.requireNonNull(entry.getFileName()));
        if (Files.isDirectory(entry)) {
          copy(entry, copy, leftOut);
        } else {
          Disk.write(copy, Files.readAllBytes(entry));
        }
      }
    }
  }

  private Optional<NodeDisk> holderOf(RunId run) throws IOException {
    try (Stream<Path> nodes =
        Files.list(Disk.privateFolder(Objects.requireNonNull(disk.root().getParent())))) {
      return nodes
          .map(NodeDisk::new)
          .filter(node -> Files.isDirectory(node.egress(run)))
          .findFirst();
    }
  }
}
