package dev.cordon.platform.git.remote;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Opens repositories, and keeps a folder for each. One piece of work uses a folder at a time. */
public final class Origins {
  private static final int TRIES = 4;
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final ConcurrentMap<Path, ReentrantLock> LOCKS = new ConcurrentHashMap<>();

  /** Work on an open repository. */
  @FunctionalInterface
  public interface Work<T> {
    /**
     * Does the work.
     *
     * @param folder for whatever the work keeps about this repository
     */
    T on(Origin origin, Path folder) throws IOException;
  }

  private final Path root;
  private final Transports transports;

  public Origins(Path root, Transports transports) {
    this.root = root.toAbsolutePath().resolve("v1");
    this.transports = transports;
  }

  /**
   * Does work on a repository as it is now. The work starts again if the connection fails.
   *
   * @param moreRefs full names of refs to look for, beside branches and tags
   */
  public <T> T with(Remote remote, List<String> moreRefs, Cancellation cancellation, Work<T> work)
      throws IOException {
    try {
      for (int tried = 1; ; tried++) {
        try {
          return once(remote, moreRefs, cancellation, work);
        } catch (RunFailure e) {
          if (tried == TRIES || !e.name().equals(Transports.UNREACHABLE)) {
            throw e;
          }
        }
        Thread.sleep(FIRST_PAUSE_MILLIS << (tried - 1));
        cancellation.check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for " + remote);
    }
  }

  /** The folder for whatever is kept about a repository. */
  public Path folderOf(Remote remote) {
    return root.resolve(remote.key());
  }

  /** Every repository's folder. Its time is that of its last use. */
  public List<Path> folders() throws IOException {
    try (Stream<Path> folders = Files.list(Disk.privateFolder(root))) {
      return folders.toList();
    }
  }

  /** Removes the folders that are not in use, and have not been since a time. */
  public void forgetUnusedSince(Instant time) throws IOException {
    for (Path folder : folders()) {
      ReentrantLock lock = LOCKS.computeIfAbsent(folder, unused -> new ReentrantLock());
      if (lock.tryLock()) {
        try {
          if (Files.getLastModifiedTime(folder).toInstant().isBefore(time)) {
            // Renamed first, so that a crash cannot leave half of a mirror in use.
            Repositories.delete(Files.move(folder, root.resolve("gone-" + UUID.randomUUID())));
          }
        } finally {
          lock.unlock();
        }
      }
    }
  }

  private <T> T once(Remote remote, List<String> moreRefs, Cancellation cancellation, Work<T> work)
      throws IOException, InterruptedException {
    Path folder = folderOf(remote);
    ReentrantLock lock = LOCKS.computeIfAbsent(folder, unused -> new ReentrantLock());
    while (!lock.tryLock(50, TimeUnit.MILLISECONDS)) {
      cancellation.check();
    }
    try (Origin origin =
        remote.isLocal()
            ? LocalOrigin.open(remote, folder)
            : Mirror.open(remote, folder.resolve("git"), moreRefs, transports, cancellation)) {
      Files.setLastModifiedTime(Disk.privateFolder(folder), FileTime.from(Instant.now()));
      return work.on(origin, folder);
    } catch (IOException e) {
      cancellation.check();
      throw e;
    } finally {
      lock.unlock();
    }
  }
}
