package dev.cordon.gateway.files;

import dev.cordon.platform.json.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A node's answer in JSON lines, read within a bound. */
final class NodeLines implements Closeable {
  /** Room for two paths and a link's target with every character escaped. */
  private static final int MAX_LINE_BYTES = 128 << 10;

  private final InputStream in;
  private long bytes;

  NodeLines(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** How much has been read. */
  long bytes() {
    return bytes;
  }

  /** The next line, which is the missing node if it is empty. */
  Optional<JsonNode> next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0 && line.size() == 0) {
        return Optional.empty();
      }
      if (next < 0 || line.size() == MAX_LINE_BYTES) {
        throw new IOException("a line from the node has no end");
      }
      line.write(next);
    }
    bytes += line.size() + 1;
    try {
      return Optional.of(Json.MAPPER.readTree(line.toByteArray()));
    } catch (JacksonException e) {
      throw new IOException("the node's answer is not JSON", e);
    }
  }

  static <T> T as(Class<T> type, JsonNode line) throws IOException {
    try {
      if (line.isObject()) {
        return Json.MAPPER.treeToValue(line, type);
      }
    } catch (JacksonException e) {
      throw new IOException("the node's answer has another form", e);
    }
    throw new IOException("the node's answer is no object");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
