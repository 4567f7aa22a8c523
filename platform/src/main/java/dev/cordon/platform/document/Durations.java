package dev.cordon.platform.document;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 90s}, {@code 1h30m}, {@code 1.5h}, {@code 7 days}. */
public final class Durations {
  private static final BigDecimal LONGEST = BigDecimal.valueOf(Duration.ofDays(36_525).toMillis());
  private static final Pattern PART = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) *([a-z]+) *");
  private static final List<Unit> UNITS =
      List.of(
          new Unit("d", 86_400_000, "d|days?"),
          new Unit("h", 3_600_000, "h|hrs?|hours?"),
          new Unit("m", 60_000, "m|mins?|minutes?"),
          new Unit("s", 1_000, "s|secs?|seconds?"),
          new Unit("ms", 1, "ms"));

  private record Unit(String symbol, long millis, String spellings) {}

  private Durations() {}

  /** Empty for a number with no unit, a fraction of a millisecond, or over 100 years. */
  public static Optional<Duration> parse(String written) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    Matcher part = PART.matcher(text);
    BigDecimal millis = BigDecimal.ZERO;
    int at = 0;
    do {
      if (!part.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      Optional<Unit> unit =
          UNITS.stream().filter(u -> part.group(2).matches(u.spellings())).findAny();
      if (unit.isEmpty()) {
        return Optional.empty();
      }
      millis =
          millis.add(
              new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.get().millis())));
      at = part.end();
    } while (at < text.length());
    return millis.compareTo(LONGEST) > 0 || millis.stripTrailingZeros().scale() > 0
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(millis.longValueExact()));
  }

  /** The duration, to the millisecond, in the largest unit that divides it. */
  public static String format(Duration duration) {
    long millis = duration.toMillis();
    if (millis == 0) {
      return "0s";
    }
    Unit unit = UNITS.stream().filter(u -> millis % u.millis() == 0).findFirst().orElseThrow();
    return (millis / unit.millis()) + unit.symbol();
  }
}
