package dev.cordon.platform.duty;

import java.io.IOException;

/** Something that a service starts once the log has caught up, and closes when it stops. */
@FunctionalInterface
public interface Worker extends AutoCloseable {
  void start() throws IOException, InterruptedException;

  @Override
  default void close() {}
}
