package dev.cordon.cli.client;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Reads one JSON value a line, and passes over empty lines. */
public final class JsonLines {
  private static final int LONGEST = 8 << 20;

  private final InputStream in;

  public JsonLines(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** Whether more has arrived than has been read. */
  boolean hasMoreNow() throws IOException {
    return in.available() > 0;
  }

  /** The next value, or none at the end. A line that is cut short is a broken connection. */
  public Optional<Json> next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b = in.read(); b >= 0; b = in.read()) {
      if (b != '\n') {
        line.write(b);
      } else if (line.size() > 0) {
        return Optional.of(Json.parse(line.toByteArray()));
      }
      if (line.size() > LONGEST) {
        throw Problem.failed("bad_answer", "the server sent a line of more than 8 MB");
      }
    }
    if (line.size() > 0) {
      throw new IOException("the last line is cut short");
    }
    return Optional.empty();
  }
}
