package dev.cordon.system.agent;

import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A test of agents on the shared server, with a scripted model of its own. */
@ExtendWith(SharedServer.class)
abstract class AgentTest {
  @TempDir Path folder;
  Server server;
  Api api;
  AgentNode node;

  @BeforeEach
  void start(Server shared) throws IOException {
    server = shared;
    api = server.api();
    node = new AgentNode(server);
  }

  @AfterEach
  void stop() throws IOException {
    node.close();
  }

  static List<String> changed(JsonNode run) {
    return run.at("/change/paths").findValuesAsString("path");
  }
}
