package dev.cordon.platform.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The version of all that a home holds. Much of that has its own version only in its name, as in
 * {@code commands-v1}, and an older Cordon would take it for missing. So a change to any such name
 * raises this one too.
 */
public final class HomeFormat {
  private static final String FORMAT = "1";

  private HomeFormat() {}

  /** Marks a new home, and throws for one of another format. */
  public static void require(Path home) throws IOException {
    Path file = Disk.privateFolder(home).resolve("format");
    Disk.create(file, (FORMAT + "\n").getBytes(UTF_8));
    String found = Files.readString(file).strip();
    if (!found.equals(FORMAT)) {
      throw new IOException(
          "%s has format %s, and this Cordon reads format %s; use the Cordon that wrote it"
              .formatted(home, found, FORMAT));
    }
  }
}
