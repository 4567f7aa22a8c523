package dev.cordon.platform.http.door;

import dev.cordon.platform.http.Requests;
import dev.cordon.platform.logging.RunTag;
import dev.cordon.platform.metrics.HttpMetrics;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.springframework.web.servlet.HandlerMapping;

/** Begins and ends each request: the time that its body has, its figures, and its run's tag. */
public final class Traffic extends HttpFilter {
  private final HttpMetrics metrics;
  private final Duration timeForBody;

  public Traffic(HttpMetrics metrics, Duration timeForBody) {
    this.metrics = metrics;
    this.timeForBody = timeForBody;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    long began = System.nanoTime();
    int status = HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
    Requests.allowForBody(request, timeForBody);
    try {
      chain.doFilter(request, response);
      status = response.getStatus();
    } finally {
      RunTag.clear();
      metrics.answered(
          request.getMethod(),
          Optional.ofNullable(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE))
              .map(String::valueOf),
          status,
          Duration.ofNanos(System.nanoTime() - began));
    }
  }
}
