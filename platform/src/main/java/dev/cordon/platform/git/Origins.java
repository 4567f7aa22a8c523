package dev.cordon.platform.git;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Opens repositories, and keeps a folder for each. One piece of work uses a folder at a time. */
public final class Origins {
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
   * Does work on a repository as it is now.
   *
   * @param moreRefs full names of refs to look for, beside branches and tags
   */
  public <T> T with(Remote remote, List<String> moreRefs, Cancellation cancellation, Work<T> work)
      throws IOException {
    Path folder = root.resolve(remote.key());
    ReentrantLock lock = LOCKS.computeIfAbsent(folder, unused -> new ReentrantLock());
    try {
      while (!lock.tryLock(50, TimeUnit.MILLISECONDS)) {
        cancellation.check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for " + remote);
    }
    try (Origin origin =
        remote.isLocal()
            ? LocalOrigin.open(remote)
            : Mirror.open(remote, folder.resolve("git"), moreRefs, transports, cancellation)) {
      return work.on(origin, Disk.privateFolder(folder));
    } catch (IOException e) {
      cancellation.check();
      throw e;
    } finally {
      lock.unlock();
    }
  }
}
