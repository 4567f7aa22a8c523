package dev.cordon.platform.kafka;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Kafka or the registry cannot be used as configured. The message is all that an operator needs.
 */
class Unusable extends IOException {
  Unusable(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
