package dev.cordon.platform.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between paths and names that hold one byte in each character.
 *
 * <p>Java turns a string into a path by the locale's encoding, which loses every name that the
 * encoding cannot spell. A path itself holds bytes, and a {@code file:} URI carries them exactly.
 */
public final class RawPaths {
  private static final Path ROOT = Path.of("/");

  private RawPaths() {}

  /** The path, relative or absolute, that has these bytes. */
  public static Path toPath(String raw) {
    if (isAscii(raw) && !raw.endsWith("/")) {
      return Path.of(raw);
    }
    if (raw.chars().allMatch(c -> c == '/')) {
      return ROOT;
    }
    boolean absolute = raw.startsWith("/");
    String escaped =
        HexFormat.of().withPrefix("%").formatHex(raw.replaceFirst("^/+", "").getBytes(ISO_8859_1));
    Path path = Path.of(URI.create("file:///" + escaped));
    return absolute ? path : path.subpath(0, path.getNameCount());
  }

  /** A path's bytes. */
  public static String toRaw(Path path) {
    String text = path.toString();
    if (isAscii(text) && text.indexOf('?') < 0) {
      return text;
    }
    // The last part keeps a path's own final slash apart from the one that a folder's URI gets.
    String uri = ROOT.resolve(path).resolve("x").toUri().getRawPath();
    String escaped = uri.substring(path.isAbsolute() ? 0 : 1, uri.lastIndexOf("/x"));
    return URLDecoder.decode(escaped.replace("+", "%2B"), ISO_8859_1);
  }

  /** The path that a person wrote, in UTF-8 whatever the locale. */
  public static Path ofText(String text) {
    return toPath(GitPath.of(text).raw());
  }

  public static Path resolve(Path folder, GitPath path) {
    return folder.resolve(toPath(path.raw()));
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return false;
      }
    }
    return true;
  }
}
