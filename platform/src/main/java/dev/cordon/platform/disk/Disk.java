package dev.cordon.platform.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Private folders, and writes that survive a power cut whole or not at all. */
public final class Disk {
  private Disk() {}

  /** Makes a folder, and any missing parents, for the owner alone. */
  public static Path privateFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    sync(parentOf(folder));
    return folder;
  }

  /** Replaces a file with {@code bytes}, readable by the owner alone. */
  public static void write(Path file, byte[] bytes) throws IOException {
    Path draft = Files.createTempFile(parentOf(file), ".draft", null);
    try {
      Files.write(draft, bytes);
      publish(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Makes a file with {@code bytes} unless it exists, and says whether this call made it. */
  public static boolean create(Path file, byte[] bytes) throws IOException {
    if (Files.exists(file)) {
      return false;
    }
    Path draft = Files.createTempFile(parentOf(file), ".draft", null);
    try {
      Files.write(draft, bytes);
      sync(draft);
      Files.createLink(file, draft);
      sync(parentOf(file));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Gives a finished file its name, once its bytes are on disk. */
  public static void publish(Path draft, Path target) throws IOException {
    sync(draft);
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    sync(parentOf(target));
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  private static Path parentOf(Path path) {
    return Objects.requireNonNull(path.toAbsolutePath().getParent());
  }
}
