package dev.cordon.gateway.http;

import dev.cordon.platform.http.OpenRoutes;
import dev.cordon.platform.json.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves the API's description. It is the same for every server, so it takes no token. */
@RestController
public class DescriptionRoute implements OpenRoutes {
  /** Read at the first request, and not at start-up. */
  private static final class Once {
    static final byte[] JSON = Json.bytes(ApiDescription.read());
  }

  @GetMapping("/openapi.json")
  void describe(HttpServletResponse response) throws IOException {
    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
    response.getOutputStream().write(Once.JSON);
  }
}
