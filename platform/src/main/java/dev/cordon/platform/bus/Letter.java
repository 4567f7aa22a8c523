package dev.cordon.platform.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record for a topic, as bytes. */
@SuppressWarnings("ArrayRecordComponent") // Bytes pass through; letters are never compared.
public record Letter(
    String topic, byte @Nullable [] key, byte @Nullable [] value, Map<String, byte[]> headers) {

  /** A header as text. */
  public Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name)).map(bytes -> new String(bytes, UTF_8));
  }
}
