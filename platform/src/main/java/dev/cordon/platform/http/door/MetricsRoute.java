package dev.cordon.platform.http.door;

import dev.cordon.platform.metrics.Metrics;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Gives this process's metrics to a caller with a token. */
@RestController
public class MetricsRoute {
  private final Metrics metrics;

  MetricsRoute(Metrics metrics) {
    this.metrics = metrics;
  }

  @GetMapping("/metrics")
  void scrape(HttpServletResponse response) throws IOException, InterruptedException {
    write(metrics, response);
  }

  static void write(Metrics metrics, HttpServletResponse response)
      throws IOException, InterruptedException {
    byte[] text = metrics.scrape().getBytes(StandardCharsets.UTF_8);
    response.setContentType(Metrics.CONTENT_TYPE);
    response.getOutputStream().write(text);
  }
}
