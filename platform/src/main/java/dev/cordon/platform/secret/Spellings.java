package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A value, with any of its characters URL- or JSON-escaped, and with line breaks anywhere. */
final class Spellings implements Needle {
  private static final int MAX_GAP = 80;
  private static final int MIN_LINE = 16;
  private static final String ESCAPED = "\"\\/\t\b\f'";
  private static final String ESCAPES = "\"\\/tbf'";

  private final String name;

  /** For each character, the ways to write it. */
  private final byte[][][] symbols;

  private Spellings(String name, String text, boolean base64) {
    this.name = name;
    symbols =
        text.replaceAll("\\s*[\r\n]\\s*", "")
            .strip()
            .codePoints()
            .mapToObj(
                c ->
                    Stream.concat(
                            ways(c),
                            base64 && (c == '+' || c == '/')
                                ? Stream.of(c == '+' ? "-" : "_")
                                : Stream.empty())
                        .distinct()
                        .map(way -> way.getBytes(UTF_8))
                        .toArray(byte[][]::new))
            .toArray(byte[][][]::new);
  }

  /** The value, its base64 at each alignment, and each long line of a value with several. */
  static List<Needle> of(String name, String value) {
    List<Needle> needles = new ArrayList<>(List.of(new Spellings(name, value, false)));
    byte[] bytes = value.getBytes(UTF_8);
    for (int shift = 0; shift < 3; shift++) {
      byte[] shifted = new byte[shift + bytes.length];
      System.arraycopy(bytes, 0, shifted, shift, bytes.length);
      // The characters at either end depend on the value's neighbours too.
      String own =
          Base64.getEncoder()
              .encodeToString(shifted)
              .substring((shift * 8 + 5) / 6, shifted.length * 8 / 6);
      needles.add(new Spellings(name, own, true));
    }
    if (value.lines().count() > 1) {
      value
          .lines()
          .map(String::strip)
          .filter(line -> line.length() >= MIN_LINE && !line.startsWith("-----"))
          .forEach(line -> needles.add(new Spellings(name, line, false)));
    }
    return needles;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean canStartWith(byte first) {
    return Stream.of(symbols[0]).anyMatch(way -> way[0] == first);
  }

  @Override
  public int harmless() {
    return Math.min(MOST_HARMLESS, symbols.length / 6);
  }

  /** Follows every reading at once, since {@code %25} may be one character or three. */
  @Override
  public int match(byte[] bytes, int from, int to, boolean last, boolean inWord) {
    BitSet places = new BitSet();
    places.set(0);
    boolean starved = false;
    for (int index = 0; index < symbols.length && !places.isEmpty(); index++) {
      BitSet next = new BitSet();
      for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
        int at = from + place;
        for (int limit = at + MAX_GAP, start = at; at < limit; ) {
          for (byte[] way : symbols[index]) {
            int same = common(way, bytes, at, to);
            if (same == way.length) {
              next.set(at + same - from);
            } else {
              starved |= at + same == to;
            }
          }
          int gap = index == 0 ? 0 : gap(bytes, at, to, at > start);
          starved |= gap == MORE;
          if (gap <= 0) {
            break;
          }
          at += gap;
        }
      }
      places = next;
    }
    return starved && !last ? MORE : places.isEmpty() ? NO : from + places.length() - 1;
  }

  /** The length of a line break here, in any spelling, or of the indentation that follows one. */
  private static int gap(byte[] bytes, int at, int to, boolean broken) {
    if (at == to) {
      return MORE;
    }
    return switch (bytes[at]) {
      case '\n', '\r' -> 1;
      case ' ', '\t' -> broken ? 1 : 0;
      case '\\' -> at + 1 == to ? MORE : bytes[at + 1] == 'n' || bytes[at + 1] == 'r' ? 2 : 0;
      case '%' ->
          at + 2 >= to ? MORE : bytes[at + 1] == '0' && "aAdD".indexOf(bytes[at + 2]) >= 0 ? 3 : 0;
      default -> 0;
    };
  }

  private static int common(byte[] way, byte[] bytes, int at, int to) {
    int same = 0;
    while (same < way.length && at + same < to && way[same] == bytes[at + same]) {
      same++;
    }
    return same;
  }

  private static Stream<String> ways(int codePoint) {
    String plain = Character.toString(codePoint);
    List<String> ways = new ArrayList<>(List.of(plain));
    for (HexFormat hex : List.of(HexFormat.of(), HexFormat.of().withUpperCase())) {
      ways.add(hex.withPrefix("%").formatHex(plain.getBytes(UTF_8)));
      ways.add(
          plain
              .chars()
              .mapToObj(unit -> "\\u" + hex.toHexDigits((char) unit))
              .collect(Collectors.joining()));
    }
    if (ESCAPED.contains(plain)) {
      ways.add("\\" + ESCAPES.charAt(ESCAPED.indexOf(plain)));
    }
    if (codePoint == ' ') {
      ways.add("+");
    }
    return ways.stream();
  }
}
