package dev.cordon.workspace.rules;

import java.io.IOException;
import java.io.InputStream;

/**
 * What git looks at before it converts a file's line ends.
 *
 * @param crlfs how many lines end in CRLF
 * @param binary whether {@code text=auto} takes the file for binary
 */
public record LineEnds(long crlfs, boolean binary) {
  private static final int END_OF_FILE_MARK = 032;

  /** Reads a stream to its end, and closes it. */
  public static LineEnds of(InputStream content) throws IOException {
    long[] counts = new long[256];
    long crlfs = 0;
    int last = -1;
    try (content) {
      byte[] buffer = new byte[8192];
      for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
        for (int i = 0; i < read; i++) {
          int next = buffer[i] & 0xff;
          counts[next]++;
          crlfs += last == '\r' && next == '\n' ? 1 : 0;
          last = next;
        }
      }
    }
    long printable = 0;
    long other = last == END_OF_FILE_MARK ? -1 : 0;
    for (int c = 0; c < counts.length; c++) {
      if ((c >= ' ' && c != 127) || "\b\t\f\033".indexOf(c) >= 0) {
        printable += counts[c];
      } else if (c != '\r' && c != '\n') {
        other += counts[c];
      }
    }
    return new LineEnds(crlfs, counts[0] > 0 || counts['\r'] > crlfs || (printable >> 7) < other);
  }
}
