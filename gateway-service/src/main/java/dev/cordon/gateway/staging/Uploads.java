package dev.cordon.gateway.staging;

import dev.cordon.platform.bus.Unreadable;
import dev.cordon.schemas.avro.RunEvent;
import java.io.IOException;

/** Sees to it that no event on the log names bytes that are not stored. */
@FunctionalInterface
public interface Uploads {
  /** Where nodes write straight into the store, as they do with a folder. */
  Uploads NONE = (node, event) -> {};

  /**
   * Returns once all that an admitted report names is stored. It is safe to repeat.
   *
   * @throws Unreadable if something is missing, false or too large. The run has by then been given
   *     the events that let it go on without the report.
   * @throws IOException if the store fails, which is no fault of the report's
   */
  void take(String node, RunEvent event) throws IOException, InterruptedException;
}
