package dev.cordon.platform.snapshot;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.value.RunId;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every snapshot of a server. A run or a template owns one folder of packs, which holds all that
 * its snapshots need. What two owners have in common is hard-linked, so that removing a folder is
 * always safe for the others.
 */
public final class SnapshotStore {
  /** The checkout's path in a snapshot. */
  public static final List<String> PROJECT = List.of("workspace", "project");

  /** The path of the agent's home in a snapshot. */
  public static final List<String> HOME = List.of("executor", "sandbox", "home");

  private final Path root;
  private final SnapshotKey key;

  /**
   * Opens the store in a server's home. The key lies apart, so a copy of the store reveals nothing.
   */
  public SnapshotStore(Path home) throws IOException {
    root = Disk.privateFolder(home.resolve("snapshots/v1"));
    key = new SnapshotKey(home.resolve("snapshot-key"));
  }

  /** Holds a folder for each run, named by its id. */
  public Path runs() {
    return root.resolve("runs");
  }

  /** Holds a folder for each template, named by its key. */
  public Path templates() {
    return root.resolve("templates");
  }

  /** Holds a link to the pack of each large file, by which another run finds it. */
  public Path shared() {
    return root.resolve("shared");
  }

  public Path of(RunId run) {
    return runs().resolve(run.value());
  }

  public SnapshotReader reader(Path owner) {
    return new SnapshotReader(owner, key);
  }

  public SnapshotWriter writer(Path owner) throws IOException {
    return new SnapshotWriter(Disk.privateFolder(owner), Disk.privateFolder(shared()), key);
  }

  /** Lets {@code heir} read all that {@code owner} holds now, even once that is removed. */
  public void inherit(Path owner, Path heir) throws IOException {
    Disk.privateFolder(heir);
    try (Stream<Path> packs = Files.list(owner)) {
      for (Path pack : packs.toList()) {
        String name = String.valueOf(pack.getFileName());
        if (!name.startsWith(".")) {
          link(heir.resolve(name), pack);
        }
      }
    } catch (NoSuchFileException e) {
      throw new DamagedSnapshot("it has been removed", e);
    }
  }

  /** A pack's name stands for its content, so one that is there already will do. */
  static void link(Path link, Path pack) throws IOException {
    try {
      Files.createLink(link, pack);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isRegularFile(link)) {
        throw e;
      }
    }
  }
}
