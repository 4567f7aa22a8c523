package dev.cordon.platform.document;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them: {@code 512m}, {@code 1.5 GiB}. Every unit is a power of 1024. */
public final class Sizes {
  private static final String UNITS = "kmgt";
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,19})(?:(\\.\\d{1,9})? *([kmgt])i?)? *b?");

  private Sizes() {}

  /** The number of bytes, rounded down. A number with no unit counts bytes. */
  public static Optional<Long> parse(String written) {
    Matcher size = FORM.matcher(written.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    int power = size.group(3) == null ? 0 : 1 + UNITS.indexOf(size.group(3));
    BigDecimal number =
        new BigDecimal(size.group(1) + (size.group(2) == null ? "" : size.group(2)));
    BigInteger bytes = number.multiply(BigDecimal.valueOf(1L << (10 * power))).toBigInteger();
    return bytes.bitLength() < Long.SIZE ? Optional.of(bytes.longValueExact()) : Optional.empty();
  }

  /** The exact size, in the largest unit that divides it. */
  public static String format(long bytes) {
    int power = bytes == 0 ? 0 : Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes) / 10);
    return power == 0 ? bytes + "b" : (bytes >> (10 * power)) + UNITS.substring(power - 1, power);
  }
}
