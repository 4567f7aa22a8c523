package dev.cordon.platform.snapshot;

import dev.cordon.platform.disk.Disk;
import dev.cordon.schemas.run.Checkouts;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  public static final List<String> HOME = Checkouts.HOME;

  private static final String ROOT = "snapshots/v1";
  private static final String RUNS = "runs";
  private static final String KEY = "snapshot-key";

  private final Path root;
  private final SnapshotKey key;
  private final Optional<BucketPacks> bucket;

  /**
   * Opens the store in a server's home. The key lies apart, so a copy of the store reveals nothing.
   */
  public SnapshotStore(Path home) throws IOException {
    this(home, Optional.empty());
  }

  /**
   * Opens a store whose runs' packs are in a bucket. Their folders in the home are only copies.
   *
   * @param trusted whether this process may tell a new bucket which key is the right one
   */
  public SnapshotStore(Path home, BucketPacks packs, boolean trusted) throws IOException {
    this(home, Optional.of(packs));
    if (!packs.fits(key, trusted)) {
      throw new IOException(
          home.resolve(KEY)
              + " is not the key of the bucket's snapshots;"
              + " every node and evidence service needs the same file");
    }
  }

  private SnapshotStore(Path home, Optional<BucketPacks> bucket) throws IOException {
    root = Disk.privateFolder(home.resolve(ROOT));
    key = new SnapshotKey(home.resolve(KEY));
    this.bucket = bucket;
  }

  /**
   * Throws unless a home has a key, where opening the store would make one that nobody else has.
   */
  public static void requireKey(Path home) throws IOException {
    if (!Files.exists(home.resolve(KEY))) {
      throw new IOException(
          home.resolve(KEY)
              + " is missing; every node and evidence service needs the same one."
              + " Its one line is cordon-snapshot-key-1: and 64 random hex digits");
    }
  }

  public static Path folderOf(Path home, RunId run) {
    return home.resolve(ROOT).resolve(RUNS).resolve(run.value());
  }

  /** Whether runs' snapshots are in a bucket. */
  public boolean isInBucket() {
    return bucket.isPresent();
  }

  /** Holds a folder for each run, named by its id. */
  public Path runs() {
    return root.resolve(RUNS);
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
    return new SnapshotReader(name -> Pack.of(owner.resolve(name)), key);
  }

  /** Reads a run's snapshots on its node, which keeps each pack that it has to fetch. */
  public SnapshotReader reader(RunId run) {
    return bucket.map(packs -> fetching(packs, run, of(run))).orElseGet(() -> reader(of(run)));
  }

  /** Reads parts of a run's snapshots, and keeps nothing. */
  public SnapshotReader viewer(RunId run) {
    return bucket
        .map(packs -> new SnapshotReader(name -> packs.open(run, name), key))
        .orElseGet(() -> reader(of(run)));
  }

  /** Reads a parent's snapshots for a fork, which from then on has all that was read as its own. */
  public SnapshotReader inherit(RunId parent, RunId fork) throws IOException {
    if (bucket.isPresent()) {
      return fetching(bucket.get(), parent, of(fork));
    }
    inherit(of(parent), of(fork));
    return reader(of(fork));
  }

  /**
   * Puts the packs of a run that the bucket lacks, if there is one, in a node's staging.
   *
   * @param sent gathers what has gone, so that another try after a failure goes on from there
   */
  public void upload(String node, RunId run, Set<String> sent) throws IOException {
    if (bucket.isPresent()) {
      bucket.get().stage(node, run, of(run), sent);
    }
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

  private SnapshotReader fetching(BucketPacks packs, RunId owner, Path folder) {
    return new SnapshotReader(
        name -> {
          if (!Files.exists(folder.resolve(name))) {
            packs.fetch(owner, name, Disk.privateFolder(folder));
          }
          return Pack.of(folder.resolve(name));
        },
        key);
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
