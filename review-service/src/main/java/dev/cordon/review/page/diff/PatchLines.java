package dev.cordon.review.page.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/** Reads a patch line by line, in flat memory however long a line is. */
final class PatchLines {
  private final InputStream in;
  private final byte[] buffer = new byte[64 * 1024];
  private final byte[] kept;
  private int at;
  private int end;
  private long position;
  private int keptLength;
  private long length;

  /** Only the first {@code longest} bytes of a line are kept. */
  PatchLines(InputStream in, int longest) {
    this.in = in;
    this.kept = new byte[longest];
  }

  /** Moves to the next line, and says whether there is one. */
  boolean next() throws IOException {
    keptLength = 0;
    length = 0;
    while (fill()) {
      byte b = buffer[at++];
      position++;
      if (b == '\n') {
        return true;
      }
      length++;
      if (keptLength < kept.length) {
        kept[keptLength++] = b;
      }
    }
    return length > 0;
  }

  /** Moves on to a later place, where a line starts. */
  void skipTo(long offset) throws IOException {
    while (position < offset && fill()) {
      int step = (int) Math.min(offset - position, end - at);
      at += step;
      position += step;
    }
  }

  /** Where the line after this one starts. */
  long position() {
    return position;
  }

  char first() {
    return keptLength == 0 ? '\n' : (char) kept[0];
  }

  String text() {
    return new String(kept, 0, keptLength, UTF_8);
  }

  /** How many of the line's bytes {@link #text} leaves out. */
  long cut() {
    return length - keptLength;
  }

  private boolean fill() throws IOException {
    if (at == end) {
      at = 0;
      end = Math.max(0, in.read(buffer));
    }
    return at < end;
  }
}
