package dev.cordon.evidence.archive;

import static java.util.Objects.requireNonNull;

import dev.cordon.platform.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file of JSON lines, one at a time and none past a limit. */
public final class Lines {
  private static final int MAX_BYTES = 8 << 20;

  /** Takes items one at a time. */
  @FunctionalInterface
  public interface Visitor<T> {
    void visit(T item) throws IOException;
  }

  private Lines() {}

  /** Visits each line without its end, and closes the stream. */
  public static void forEach(InputStream in, String name, Visitor<byte[]> visitor)
      throws IOException {
    try (in) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        int start = 0;
        for (int at = 0; at < read; at++) {
          if (buffer[at] == '\n') {
            line.write(buffer, start, at - start);
            visitor.visit(line.toByteArray());
            line.reset();
            start = at + 1;
          }
        }
        line.write(buffer, start, read - start);
        if (line.size() > MAX_BYTES) {
          throw new BadBundle(name + " has a line of more than 8 MiB");
        }
      }
      if (line.size() > 0) {
        visitor.visit(line.toByteArray());
      }
    }
  }

  /** A line of the file {@code name} as a record. */
  public static <T> T parse(byte[] line, String name, Class<T> type) throws BadBundle {
    try {
      return requireNonNull(Json.MAPPER.readValue(line, type));
    } catch (RuntimeException e) {
      throw new BadBundle(name + " holds something that Cordon does not write there", e);
    }
  }
}
