package dev.cordon.gateway.preview;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import java.time.Duration;
import java.util.List;

/**
 * A request for a preview.
 *
 * @param commands during review, the ids of the commands that serve the port; none for the usual
 */
public record PreviewOrder(int port, Duration ttl, List<String> commands) {
  private static final Duration USUAL = Duration.ofHours(1);
  private static final Duration LONGEST = Duration.ofHours(24);
  private static final int MAX_COMMANDS = 32;

  public static PreviewOrder read(Value document) {
    Mapping order = document.mapping("port", "ttl", "commands");
    Duration ttl = order.get("ttl").map(Value::duration).orElse(USUAL);
    if (ttl.isZero() || ttl.compareTo(LONGEST) > 0) {
      throw order.require("ttl").error("'ttl' must be more than zero and at most 24h");
    }
    List<String> commands = order.list("commands").stream().map(Value::text).distinct().toList();
    if (commands.size() > MAX_COMMANDS) {
      throw order.require("commands").error("'commands' may hold " + MAX_COMMANDS + " ids at most");
    }
    return new PreviewOrder(order.require("port").integer(), ttl, commands);
  }
}
