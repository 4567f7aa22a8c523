package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Finds the code that a package runs when it is installed or built. */
final class InstallScripts {
  /** Stands for whatever is in a package that could not be looked into. */
  static final List<String> UNKNOWN = List.of("unknown");

  private static final int LARGEST_MANIFEST = 4 << 20;
  private static final long LARGEST_ARCHIVE = 4L << 30;
  private static final Pattern BUILD_KEY =
      Pattern.compile("(?m)^\\s*[\"']?build[\"']?\\s*=\\s*[\"'\\[]");

  private static final Pattern FIRST_FOLDER = Pattern.compile("^[^/]*/+(\\./+)*");

  private InstallScripts() {}

  /** Whether only the archive's bytes can tell. */
  static boolean areInside(Coordinates file) {
    return file.manager().equals("npm") || file.manager().equals("cargo");
  }

  /** What the file's name tells. */
  static List<String> byName(Coordinates file) {
    return file.manager().equals("pip") && !file.file().endsWith(".whl")
        ? List.of("source build")
        : List.of();
  }

  /** Reads the archive, and closes it. */
  static List<String> inside(InputStream archive) {
    Set<String> scripts = new TreeSet<>();
    try (archive;
        TarArchiveInputStream tar =
            new TarArchiveInputStream(new GZIPInputStream(archive, 1 << 14))) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (tar.getBytesRead() + entry.getSize() > LARGEST_ARCHIVE) {
          return UNKNOWN;
        }
        // Managers drop the first folder, whatever it is called.
        String name = FIRST_FOLDER.matcher(entry.getName()).replaceFirst("");
        if (name.equals("package.json")) {
          JsonNode declared = Json.MAPPER.readTree(manifest(tar)).path("scripts");
          Stream.of("preinstall", "install", "postinstall")
              .filter(declared::has)
              .forEach(scripts::add);
        } else if (name.equals("binding.gyp")) {
          scripts.add(name);
        } else if (name.equals("build.rs")
            || (name.equals("Cargo.toml")
                && BUILD_KEY.matcher(new String(manifest(tar), UTF_8)).find())) {
          scripts.add("build.rs");
        }
      }
    } catch (IOException | JacksonException e) {
      return UNKNOWN;
    }
    return List.copyOf(scripts);
  }

  private static byte[] manifest(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(LARGEST_MANIFEST);
    if (bytes.length == LARGEST_MANIFEST) {
      throw new IOException("the manifest is too large");
    }
    return bytes;
  }
}
