package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One stream being masked. Bytes that may begin a secret are held until that is known. */
public final class Masking {
  private final Needle[][] byFirstByte;
  private byte[] held = new byte[0];
  private boolean inWord;
  private boolean escaping;
  private long line = 1;
  private Masker.@Nullable Sighting first;

  Masking(Needle[][] byFirstByte) {
    this.byFirstByte = byFirstByte;
  }

  /** Takes the next bytes, and gives those that are now safe. */
  public byte[] next(byte[] bytes) {
    return scan(bytes, false);
  }

  /** Takes the last bytes, and gives all that is left. */
  public byte[] last(byte[] bytes) {
    return scan(bytes, true);
  }

  Optional<Masker.Sighting> first() {
    return Optional.ofNullable(first);
  }

  private byte[] scan(byte[] more, boolean last) {
    byte[] bytes = Arrays.copyOf(held, held.length + more.length);
    System.arraycopy(more, 0, bytes, held.length, more.length);
    ByteArrayOutputStream out = new ByteArrayOutputStream(bytes.length);
    int copied = 0;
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
        out.write(bytes, copied, at - copied);
        out.writeBytes(mask(found, bytes, at, end).getBytes(UTF_8));
        copied = end;
        at = end;
        escaping = false;
        inWord = false;
      }
    }
    out.write(bytes, copied, at - copied);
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
