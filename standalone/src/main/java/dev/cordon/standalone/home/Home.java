package dev.cordon.standalone.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.disk.HomeFormat;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.json.JsonMapper;

/**
 * The folder that holds a server's state, open to its owner alone and held by one server at a time.
 *
 * <p>The file {@code lock} is locked while the server lives and holds its process id. The kernel
 * drops the lock however the server ends, so a client that finds it locked can trust that id.
 */
public final class Home implements Closeable {
  private static final String ADDRESSES = "server.json";
  private static final int STICKY_BIT = 1 << 9;
  private static final int LOCK_ATTEMPTS = 20;
  private static final Duration LOCK_PAUSE = Duration.ofMillis(25);

  private final Path folder;
  private final FileChannel lock;

  private Home(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Makes the folder if need be, and takes it for this process. */
  public static Home open(Path named) throws IOException {
    Path folder = makePrivate(named);
    FileChannel lock =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      take(lock, folder);
      checkFormat(folder);
      Files.deleteIfExists(folder.resolve(ADDRESSES));
      return new Home(folder, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  public Path folder() {
    return folder;
  }

  /** Tells clients that the server is ready, and where. */
  public void announce(String url, String kafka, String schemaRegistry) throws IOException {
    Map<String, Object> addresses = new LinkedHashMap<>();
    addresses.put("url", url);
    addresses.put("pid", ProcessHandle.current().pid());
    addresses.put("kafka", kafka);
    addresses.put("schema_registry", schemaRegistry);
    Disk.write(folder.resolve(ADDRESSES), JsonMapper.shared().writeValueAsBytes(addresses));
  }

  /** Tells clients that the server takes no more requests. */
  public void withdraw() throws IOException {
    Files.deleteIfExists(folder.resolve(ADDRESSES));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static Path makePrivate(Path named) {
    try {
      Path folder = Disk.privateFolder(named).toRealPath();
      if (((Integer) Files.getAttribute(folder, "unix:mode") & STICKY_BIT) != 0) {
        throw new CannotStart(
            folder + " is shared between users; set CORDON_HOME to a folder of your own");
      }
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      return folder;
    } catch (IOException e) {
      throw new CannotStart(
          "cannot keep state in %s (%s); set CORDON_HOME to a folder of your own"
              .formatted(named, e),
          e);
    }
  }

  /** Tries more than once, since a client takes the lock for an instant to see if it is free. */
  private static void take(FileChannel lock, Path folder) throws IOException {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
      try {
        if (lock.tryLock() != null) {
          lock.truncate(0);
          lock.write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(UTF_8)));
          return;
        }
      } catch (OverlappingFileLockException heldByThisProcess) {
        break;
      }
      LockSupport.parkNanos(LOCK_PAUSE.toNanos());
    }
    throw new CannotStart(
        "another server is using " + folder + "; stop it, or set CORDON_HOME to another folder");
  }

  private static void checkFormat(Path folder) {
    try {
      HomeFormat.require(folder);
    } catch (IOException e) {
      throw new CannotStart(String.valueOf(e.getMessage()), e);
    }
  }
}
