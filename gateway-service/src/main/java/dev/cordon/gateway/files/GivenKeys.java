package dev.cordon.gateway.files;

import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.Collection;

/** Tells a run's node of keys that its driver is about to put in the sandbox. */
public record GivenKeys(RunFiles files, NodeLink nodes) {
  /**
   * From here on the node masks them, and holds back changed files that have them. They go on no
   * topic. A value too short to be masked is passed over.
   */
  public void hold(RunId id, Collection<String> keys) throws IOException, InterruptedException {
    if (!keys.isEmpty()) {
      nodes.send(files.ready(id), "keys", Json.bytes(keys));
    }
  }
}
