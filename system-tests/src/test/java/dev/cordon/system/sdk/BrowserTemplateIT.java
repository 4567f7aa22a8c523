package dev.cordon.system.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Visitor;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class BrowserTemplateIT {
  @Test
  void aProgramFindsDevToolsAtTheHostOfPort9223(Server server) throws Exception {
    JsonNode made = Sdk.novita.run(server, "browser.mjs", Map.of());
    String host = made.get("host").asString();
    try {
      assertThat(new Visitor(URI.create("http://" + host), "").get("/json/version"))
          .startsWith("HTTP/1.1 200")
          .containsIgnoringCase("ws://" + host + "/devtools/browser/");
    } finally {
      server.api().cancel(made.get("run").asString());
    }
  }
}
