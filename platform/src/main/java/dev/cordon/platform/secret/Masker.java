package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds secrets in bytes, however they are written, and puts their names there. For many threads.
 */
public final class Masker {
  /** Where a secret starts. */
  public record Sighting(String name, long line) {}

  private volatile List<Needle> needles;
  private volatile Needle[][] byFirstByte;

  private Masker(List<Needle> needles) {
    this.needles = needles;
    this.byFirstByte = index(needles);
  }

  private static Needle[][] index(List<Needle> needles) {
    Needle[][] byFirstByte = new Needle[256][];
    for (int b = 0; b < 256; b++) {
      byte first = (byte) b;
      byFirstByte[b] =
          needles.stream().filter(needle -> needle.canStartWith(first)).toArray(Needle[]::new);
    }
    return byFirstByte;
  }

  public static Masker of(Map<String, String> namesByValue) {
    return new Masker(
        namesByValue.entrySet().stream()
            .flatMap(secret -> Spellings.of(secret.getValue(), secret.getKey()).stream())
            .toList());
  }

  /** Also masks what looks like a well-known service's token. */
  public Masker withTokenShapes() {
    return new Masker(Stream.concat(needles.stream(), TokenShape.KNOWN.stream()).toList());
  }

  /** Finds one more secret from here on, also in the streams that have begun. */
  public synchronized void learn(String name, String value) {
    List<Needle> more =
        Stream.concat(needles.stream(), Spellings.of(name, value).stream()).toList();
    needles = more;
    byFirstByte = index(more);
  }

  public boolean isEmpty() {
    return needles.isEmpty();
  }

  /** Starts on a stream. */
  public Masking begin() {
    return new Masking(() -> byFirstByte);
  }

  public String mask(String text) {
    Masking masking = begin();
    byte[] masked = masking.last(text.getBytes(UTF_8));
    return masking.first().isEmpty() ? text : new String(masked, UTF_8);
  }

  /** Masks words. If the last was {@code cut} short, it also loses what may be a secret's start. */
  public List<String> mask(List<String> words, boolean cut) {
    List<String> masked = new ArrayList<>(words.stream().map(this::mask).toList());
    if (cut && !words.isEmpty()) {
      int last = words.size() - 1;
      masked.set(last, new String(begin().next(words.get(last).getBytes(UTF_8)), UTF_8));
    }
    return masked;
  }

  /** The first secret in a stream, which is read only that far. */
  public Optional<Sighting> find(InputStream in) throws IOException {
    Masking masking = begin();
    byte[] piece;
    do {
      piece = in.readNBytes(1 << 16);
      masking.next(piece);
    } while (piece.length > 0 && masking.first().isEmpty());
    masking.last(new byte[0]);
    return masking.first();
  }
}
