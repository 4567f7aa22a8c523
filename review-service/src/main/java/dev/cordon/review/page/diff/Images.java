package dev.cordon.review.page.diff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of picture that a page shows. SVG is not one of them, since it can hold scripts. */
public final class Images {
  /** The largest that is shown. */
  public static final int MAX_BYTES = 16 << 20;

  /** How many of a file's first bytes tell its kind. */
  public static final int SNIFFED_BYTES = 12;

  private static final Pattern NAME = Pattern.compile("(?i)\\.(png|jpe?g|gif|webp)\\z");
  private static final Map<String, Pattern> SIGNATURES =
      Map.of(
          "image/png", Pattern.compile("\\x89PNG\r\n\\x1a\n"),
          "image/jpeg", Pattern.compile("\\xff\\xd8\\xff"),
          "image/gif", Pattern.compile("GIF8[79]a"),
          "image/webp", Pattern.compile("(?s)RIFF.{4}WEBP"));

  private Images() {}

  public static boolean isNamedAsOne(String path) {
    return NAME.matcher(path).find();
  }

  /** A picture's media type, by its first bytes and never by its name. */
  public static Optional<String> typeOf(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, SNIFFED_BYTES), ISO_8859_1);
    return SIGNATURES.entrySet().stream()
        .filter(kind -> kind.getValue().matcher(start).lookingAt())
        .map(Map.Entry::getKey)
        .findAny();
  }
}
