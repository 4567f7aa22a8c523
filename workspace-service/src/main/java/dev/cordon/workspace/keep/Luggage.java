package dev.cordon.workspace.keep;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.secret.HeldSecrets;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.schemas.avro.EgressTerms;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What {@link Handover} passes on, for nodes that share no disk: it travels in the snapshot, where
 * no sandbox sees it. Of the secrets it holds only those that the sandbox was given, and so could
 * have written there itself.
 */
final class Luggage {
  private static final long MAX_FILE_BYTES = 64 << 20;

  private final NodeDisk disk;

  Luggage(NodeDisk disk) {
    this.disk = disk;
  }

  /**
   * Before a snapshot. The keys that the driver gave always go, since the files that hold them do,
   * and a fork may start from them after the run has closed.
   */
  void pack(Run run, boolean all) throws IOException {
    if (all) {
      add(disk.egress(run.id()), folderOf(run.id()), run);
    } else {
      copy(disk.egress(run.id()), folderOf(run.id()), file -> file.endsWith(HeldSecrets.GIVEN));
    }
  }

  /** After a snapshot has been restored. What the node knows already stays. */
  void unpack(Run run) throws IOException {
    add(folderOf(run.id()), disk.egress(run.id()), run);
  }

  private Path folderOf(RunId run) {
    return disk.run(run).resolve("luggage-v1");
  }

  /** Revoking a token stays the job of the node that minted it. */
  private void add(Path from, Path to, Run run) throws IOException {
    EgressTerms terms = run.terms().getEgress();
    Set<String> names = new HashSet<>(terms.getExposed());
    names.addAll(terms.getForCommands());
    names.add(String.valueOf(disk.lockfileNote(run.id()).getFileName()));
    names.add(String.valueOf(disk.variables(run.id()).getFileName()));
    names.add(HeldSecrets.GIVEN);
    Path minted =
        disk.egress(run.id()).relativize(new HeldSecrets(disk, run.id()).minted().folder());
    copy(
        from,
        to,
        file ->
            names.contains(String.valueOf(file.getFileName()))
                && !from.relativize(file).startsWith(minted));
  }

  /** Each of these files is written once, and a secret's path holds its value's digest. */
  private static void copy(Path from, Path to, Predicate<Path> wanted) throws IOException {
    if (!Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.toList()) {
        Path target = to.resolve(Objects.requireNonNull(entry.getFileName()));
        if (!Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
          copy(entry, target, wanted);
        } else if (wanted.test(entry) && !Files.exists(target)) {
          if (Files.size(entry) > MAX_FILE_BYTES) {
            throw new DamagedSnapshot("a note beside its files is too large", null);
          }
          Disk.privateFolder(to);
          Disk.write(target, Files.readAllBytes(entry));
        }
      }
    }
  }
}
