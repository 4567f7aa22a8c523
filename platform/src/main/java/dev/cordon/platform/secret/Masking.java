package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One stream being masked. Bytes that may begin a secret are held until that is known. */
public final class Masking {
  private final Supplier<Needle[][]> needles;
  private byte[] held = new byte[0];

  /** How many of the held bytes a lull has given out. */
  private int shown;

  private boolean inWord;
  private boolean escaping;
  private long line = 1;
  private Masker.@Nullable Sighting first;

  Masking(Supplier<Needle[][]> needles) {
    this.needles = needles;
  }

  /** Takes the next bytes, and gives those that are now safe. */
  public byte[] next(byte[] bytes) {
    return scan(bytes, false);
  }

  /** Takes the last bytes, and gives all that is left. */
  public byte[] last(byte[] bytes) {
    return scan(bytes, true);
  }

  public boolean isHolding() {
    return held.length > shown;
  }

  /**
   * For a stream that has gone quiet, as at a prompt: gives the held bytes if they would tell next
   * to nothing of any secret. Should they turn out to begin one, the rest of it is masked.
   */
  public byte[] lull() {
    Needle[][] byFirstByte = needles.get();
    int after = 0;
    for (int at = held.length - 1; at >= 0; at--) {
      after += Character.isWhitespace(held[at]) ? 0 : 1;
      if (held[at] == '\\') {
        return new byte[0]; // A mask after half an escape would break JSON.
      }
      for (Needle needle : byFirstByte[held[at] & 0xff]) {
        if (after > needle.harmless()
            && needle.match(held, at, held.length, false, false) != Needle.NO) {
          return new byte[0];
        }
      }
    }
    byte[] bytes = Arrays.copyOfRange(held, shown, held.length);
    shown = held.length;
    return bytes;
  }

  Optional<Masker.Sighting> first() {
    return Optional.ofNullable(first);
  }

  private byte[] scan(byte[] more, boolean last) {
    Needle[][] byFirstByte = needles.get();
    byte[] bytes = Arrays.copyOf(held, held.length + more.length);
    System.arraycopy(more, 0, bytes, held.length, more.length);
    ByteArrayOutputStream out = new ByteArrayOutputStream(bytes.length);
    int copied = shown;
    int at = 0;
    scanning:
    while (at < bytes.length) {
      byte b = bytes[at];
      Needle found = null;
      int end = at;
      for (Needle needle : byFirstByte[b & 0xff]) {
        int result = needle.match(bytes, at, bytes.length, last, inWord);
        if (result == Needle.MORE) {
          break scanning;
        }
        if (result > end) {
          found = needle;
          end = result;
        }
      }
      if (found == null) {
        line += b == '\n' ? 1 : 0;
        inWord = !escaping && TokenShape.isLetterOrDigit(b);
        escaping = b == '\\' && !escaping;
        at++;
      } else {
        first = first == null ? new Masker.Sighting(found.name(), line) : first;
        int from = Math.max(at, copied);
        escaping &= from == at;
        out.write(bytes, copied, from - copied);
        out.writeBytes(mask(found, bytes, from, end).getBytes(UTF_8));
        copied = end;
        at = end;
        escaping = false;
        inWord = false;
      }
    }
    shown = Math.max(0, copied - at);
    out.write(bytes, copied, at + shown - copied);
    held = Arrays.copyOfRange(bytes, at, bytes.length);
    return out.toByteArray();
  }

  /** In JSON, a number must stay a number, and a backslash must not be left to escape the mask. */
  private String mask(Needle needle, byte[] bytes, int from, int to) {
    boolean number = IntStream.range(from, to).allMatch(i -> bytes[i] >= '0' && bytes[i] <= '9');
    return (escaping ? "\\" : "")
        + (number ? "9".repeat(to - from) : "[masked:" + needle.name() + "]");
  }
}
