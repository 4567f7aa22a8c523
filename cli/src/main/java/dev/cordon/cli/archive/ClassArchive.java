package dev.cordon.cli.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The classes that one program loads, already parsed and verified. An archive fits one JDK and one
 * set of jars, so it is made on the user's machine, and again when either changes.
 *
 * <p>{@code NAME.stamp} says what {@code NAME.jsa} is for. It is written when the work begins, so
 * that the commands which follow meanwhile do not begin it too.
 *
 * @param folder holds the archives of one installation
 */
public record ClassArchive(Path folder, String name, Path jar) {
  /** The system property in which the launcher names the folder. */
  public static final String FOLDER = "cordon.archives";

  static final String STAMP = ".stamp";

  private static final String FORMAT = "cordon class archive 1";
  private static final Duration RETRY = Duration.ofHours(1);

  /** None unless a folder is named. An archive is code, so another user's folder is not used. */
  public static Optional<ClassArchive> of(String name, String jar) {
    String named = System.getProperty(FOLDER, "");
    if (named.isEmpty()) {
      return Optional.empty();
    }
    try {
      Path folder = Disk.privateFolder(Path.of(named).toAbsolutePath());
      return Files.getOwner(folder).getName().equals(System.getProperty("user.name"))
          ? Optional.of(new ClassArchive(folder, name, Path.of(jar).toAbsolutePath()))
          : Optional.empty();
    } catch (IOException | InvalidPathException | UnsupportedOperationException unusable) {
      return Optional.empty();
    }
  }

  /** The archive that a stamp is for, unless the file is no stamp of this format. */
  static Optional<ClassArchive> stampedBy(Path stamp) throws IOException {
    List<String> lines = new String(Files.readAllBytes(stamp), UTF_8).lines().toList();
    if (lines.size() < 2 || !lines.get(0).equals(FORMAT)) {
      return Optional.empty();
    }
    String name = stamp.getFileName().toString().replace(STAMP, "");
    return Optional.of(new ClassArchive(stamp.resolveSibling(""), name, Path.of(lines.get(1))));
  }

  public Path file() {
    return folder.resolve(name + ".jsa");
  }

  public boolean isReady() {
    return isStamped() && Files.exists(file());
  }

  /** Whether it should be made now: nobody has tried for this JDK and jar, or not for a while. */
  public boolean isDue() {
    long age = System.currentTimeMillis() - stamp().toFile().lastModified();
    return !isStamped() || (!Files.exists(file()) && age > RETRY.toMillis());
  }

  /** Where this process's attempt has the program's classes listed. */
  public Path list() {
    return folder.resolve(name + "." + ProcessHandle.current().pid() + ".classes");
  }

  /** Drops the old archive and every other attempt, and says whether this one can go on. */
  boolean begin() {
    try {
      removeAllBut(list());
      Disk.write(stamp(), purpose().getBytes(UTF_8));
      return true;
    } catch (IOException unwritable) {
      return false;
    }
  }

  /** Drops the archive, its stamp and every attempt. */
  void remove() throws IOException {
    removeAllBut(folder);
  }

  private void removeAllBut(Path kept) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        if (file.getFileName().toString().startsWith(name + ".") && !file.equals(kept)) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private boolean isStamped() {
    try {
      return new String(Files.readAllBytes(stamp()), UTF_8).equals(purpose());
    } catch (IOException none) {
      return false;
    }
  }

  private Path stamp() {
    return folder.resolve(name + STAMP);
  }

  /** The JVM checks all this and more, but only to go on without the archive. */
  private String purpose() {
    File modules = new File(System.getProperty("java.home"), "lib/modules");
    return String.join(
        "\n", FORMAT, jar.toString(), version(jar.toFile()), modules.getPath(), version(modules));
  }

  private static String version(File file) {
    return String.join(" ", Long.toString(file.length()), Long.toString(file.lastModified()));
  }
}
