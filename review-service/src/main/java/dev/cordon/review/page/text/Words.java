package dev.cordon.review.page.text;

import dev.cordon.platform.value.Excerpt;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Numbers, times and names as a page gives them. */
public final class Words {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM yyyy HH:mm 'UTC'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  private Words() {}

  public static String number(long number) {
    return String.format(Locale.ENGLISH, "%,d", number);
  }

  /** Such as "1 file" and "2,000 files". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A constant's name as words: "In review". */
  public static String of(Enum<?> constant) {
    return heading(constant.name());
  }

  public static String heading(String snakeCase) {
    String words = snakeCase.replace('_', ' ');
    return words.isEmpty()
        ? ""
        : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
  }

  public static String time(Instant at) {
    return TIME.format(at);
  }

  public static String duration(long millis) {
    long seconds = millis / 1000;
    if (seconds < 60) {
      return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
  }

  public static String size(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
  }

  /** A message of the API, as a sentence. */
  public static String sentence(String message) {
    return message.isEmpty() || message.endsWith(".")
        ? message
        : message.substring(0, 1).toUpperCase(Locale.ROOT) + message.substring(1) + ".";
  }

  /** The words of a search. */
  public static List<String> sought(String text) {
    return Stream.of(text.toLowerCase(Locale.ROOT).split("\\s+", -1))
        .filter(word -> !word.isEmpty())
        .distinct()
        .toList();
  }

  /** Whether a text holds all the words of a search, in any case. */
  public static boolean holds(String text, List<String> sought) {
    return sought.isEmpty() || sought.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  /** The start of a commit's id or of a digest. */
  public static String brief(String id) {
    String hex = id.substring(id.indexOf(':') + 1);
    return hex.substring(0, Math.min(10, hex.length()));
  }

  /** The first line of a text, with an ellipsis if there is more. */
  public static String opening(String text, int limit) {
    String whole = text.strip();
    int end = whole.indexOf('\n');
    return Excerpt.of(end < 0 ? whole : whole.substring(0, end).stripTrailing() + " …", limit);
  }
}
