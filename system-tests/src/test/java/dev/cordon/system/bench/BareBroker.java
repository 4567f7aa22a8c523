package dev.cordon.system.bench;

import dev.cordon.standalone.broker.EmbeddedBroker;
import dev.cordon.standalone.home.ServerLog;
import java.io.IOException;
import java.nio.file.Path;

/** Starts the embedded broker and nothing else, prints a line when it is ready, and ends. */
final class BareBroker {
  private BareBroker() {}

  public static void main(String[] arguments) throws IOException {
    Path home = Path.of(arguments[0]);
    ServerLog.start(home.resolve("logs"), "WARN");
    try (EmbeddedBroker broker = EmbeddedBroker.start(home, 0)) {
      System.out.println(broker.address());
    }
    System.exit(0);
  }
}
