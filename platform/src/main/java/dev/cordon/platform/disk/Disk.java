package dev.cordon.platform.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;

/** Private folders, and writes that survive a power cut whole or not at all. */
public final class Disk {
  private Disk() {}

  /** Makes a folder, and any missing parents, for the owner alone. Each name is on disk. */
  public static Path privateFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    privateFolder(parentOf(folder));
    if (isPosix(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      keepToOwner(Files.createDirectories(folder));
    }
    sync(parentOf(folder));
    return folder;
  }

  /** Replaces a file with {@code bytes}, readable by the owner alone. */
  public static void write(Path file, byte[] bytes) throws IOException {
    Path draft = draftOf(file);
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
    Path draft = draftOf(file);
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

  /** Makes an empty file unless it exists, and says whether this call made it. */
  public static boolean mark(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    sync(parentOf(file));
    return true;
  }

  /** Gives a finished file its name, once its bytes are on disk. */
  public static void publish(Path draft, Path target) throws IOException {
    sync(draft);
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    sync(parentOf(target));
  }

  /** Puts a file's bytes, or a folder's names, on disk. */
  public static void sync(Path path) throws IOException {
    boolean posix = isPosix(path);
    // Windows opens no folder, and flushes only a file that is open for writing.
    if (posix || !Files.isDirectory(path)) {
      try (FileChannel channel =
          FileChannel.open(path, posix ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
  }

  private static Path draftOf(Path file) throws IOException {
    Path draft = Files.createTempFile(parentOf(file), ".draft", null);
    if (!isPosix(draft)) {
      keepToOwner(draft);
    }
    return draft;
  }

  /** Where there are no modes. A file system with no access lists either keeps nothing private. */
  private static void keepToOwner(Path path) throws IOException {
    AclFileAttributeView access = Files.getFileAttributeView(path, AclFileAttributeView.class);
    if (access != null) {
      AclEntry.Builder entry =
          AclEntry.newBuilder()
              .setType(AclEntryType.ALLOW)
              .setPrincipal(access.getOwner())
              .setPermissions(AclEntryPermission.values());
      if (Files.isDirectory(path)) {
        entry.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
      }
      access.setAcl(List.of(entry.build()));
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Path parentOf(Path path) {
    return Objects.requireNonNull(path.toAbsolutePath().getParent());
  }
}
