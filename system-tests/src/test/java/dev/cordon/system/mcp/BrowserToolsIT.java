package dev.cordon.system.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Shop;
import dev.cordon.system.harness.Tasks;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class BrowserToolsIT {
  @Test
  void anAgentReadsTypesClicksAndSeesThePage(Server server, @TempDir Path folder) throws Exception {
    String run =
        server
            .api()
            .submit(
                Tasks.of("repo", Shop.in(folder), "agent", "external", "services", Shop.SERVICE));
    try (McpClient client = McpClient.overHttp(server)) {
      client.use(run);
      client.data("browser_navigate", "url", Shop.URL);
      JsonNode controls = client.data("browser_read").get("controls");
      client.data(
          "browser_type", "selector", controls.get(0).get("selector").asString(), "text", "Ada");
      client.data("browser_click", "selector", controls.get(3).get("selector").asString());
      assertThat(client.data("browser_read").get("text").asString()).isEqualTo("Ada, Small, 0");

      JsonNode image = client.call(false, "browser_screenshot").get("content").get(1);
      assertThat(Base64.getDecoder().decode(image.get("data").asString()))
          .isEqualTo(
              server
                  .api()
                  .get("/v1/evidence/" + run + "/artifacts?path=/screenshots/1.png")
                  .expect(200)
                  .bytes());
      assertThat(client.failure("browser_press", "key", "Return")).contains("Enter");
    } finally {
      server.api().cancel(run);
    }
  }
}
