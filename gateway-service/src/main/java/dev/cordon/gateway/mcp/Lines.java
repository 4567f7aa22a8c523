package dev.cordon.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * As many whole lines of a text as fit in one result, exactly as they are.
 *
 * @param note what is left out, and how to get it
 */
record Lines(String text, Optional<String> note) {
  static final int MAX_BYTES = 48 * 1024;

  /** The lines that a call's {@code offset} and {@code limit} ask for. */
  static Lines of(InputStream in, Call call) throws IOException {
    return of(in, call.number("offset").orElse(1), call.number("limit").orElse(Integer.MAX_VALUE));
  }

  static Lines of(String text, Call call) throws IOException {
    return of(new ByteArrayInputStream(text.getBytes(UTF_8)), call);
  }

  /** Reads no further than it must, and holds no more than it returns. */
  static Lines of(InputStream source, int first, int limit) throws IOException {
    InputStream in = new BufferedInputStream(source);
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    int line = 1;
    int whole = 0;
    int last = '\n';
    for (int next; (next = in.read()) >= 0; last = next) {
      if (line >= first) {
        if (kept.size() == MAX_BYTES && whole == 0) {
          return new Lines(
              kept.toString(UTF_8),
              Optional.of(
                  "line %d is cut at %d bytes; for the lines after it, pass offset %d"
                      .formatted(line, MAX_BYTES, line + 1)));
        }
        if (kept.size() == MAX_BYTES || line - first == limit) {
          return new Lines(
              new String(kept.toByteArray(), 0, whole, UTF_8),
              Optional.of("there is more; pass offset " + line));
        }
        kept.write(next);
      }
      if (next == '\n') {
        line++;
        whole = kept.size();
      }
    }
    int lines = last == '\n' ? line - 1 : line;
    return new Lines(
        kept.toString(UTF_8),
        Optional.of(lines == 0 ? "empty" : "the last line is " + lines)
            .filter(unused -> kept.size() == 0));
  }
}
