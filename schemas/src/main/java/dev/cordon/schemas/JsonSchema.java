package dev.cordon.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The JSON Schemas of the files that people write. Each stands alone, in draft 7. */
public enum JsonSchema {
  task,
  policy;

  public String fileName() {
    return name() + ".schema.json";
  }

  public String text() {
    try (InputStream in = JsonSchema.class.getResourceAsStream(fileName())) {
      return new String(Objects.requireNonNull(in, fileName()).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
