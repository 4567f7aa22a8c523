package dev.cordon.cli.client;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What a client can learn of the local server from {@code $CORDON_HOME}. */
public record Home(Path folder) {
  /** Java refuses two locks on one file within a process, even shared ones. */
  private static final Object PROBING = new Object();

  public static Home of(Map<String, String> environment) {
    String named = environment.getOrDefault("CORDON_HOME", "");
    String user = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return new Home((named.isEmpty() ? Path.of(user, ".cordon") : Path.of(named)).toAbsolutePath());
  }

  /**
   * The server's process, ready or not. Its id counts only while the lock is held, since after a
   * crash another program may have been given it.
   */
  public Optional<Long> pid() {
    Path file = folder.resolve("lock");
    synchronized (PROBING) {
      try (FileChannel lock = FileChannel.open(file)) {
        if (isFree(lock)) {
          return Optional.empty();
        }
        String pid =
            new String(Channels.newInputStream(lock).readNBytes(20), StandardCharsets.UTF_8);
        return pid.matches("[0-9]+\n") ? Optional.of(Long.valueOf(pid.strip())) : Optional.empty();
      } catch (NoSuchFileException e) {
        return Optional.empty();
      } catch (IOException e) {
        throw Problem.file("cannot use " + folder + " as CORDON_HOME", e);
      }
    }
  }

  /** {@code {url, pid, kafka, schema_registry}}, while the server that wrote it is ready. */
  public Optional<Json> addresses() {
    return pid()
        .flatMap(
            pid ->
                read("server.json").map(Json::parse).filter(server -> server.number("pid") == pid));
  }

  public Optional<String> token() {
    return read("token").map(bytes -> new String(bytes, StandardCharsets.UTF_8).strip());
  }

  public Path log() {
    return folder.resolve("logs").resolve("server.log");
  }

  private static boolean isFree(FileChannel lock) throws IOException {
    try {
      return lock.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      return false;
    }
  }

  Optional<byte[]> read(String name) {
    try {
      return Optional.of(Files.readAllBytes(folder.resolve(name)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Problem.file("cannot read " + folder.resolve(name), e);
    }
  }
}
