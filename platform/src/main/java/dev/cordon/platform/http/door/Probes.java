package dev.cordon.platform.http.door;

import dev.cordon.platform.health.Holdups;
import dev.cordon.platform.health.Readiness;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.ProblemAnswers;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.metrics.Metrics;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers {@code /healthz} and {@code /readyz}, with no token and before any limit. On the metrics
 * port it answers {@code /metrics} too, and lets nothing else through.
 */
public final class Probes extends HttpFilter {
  private record Report(boolean ready, Map<String, String> checks, List<String> warnings) {}

  private final Readiness readiness;
  private final Holdups holdups;
  private final Drain drain;
  private final Metrics metrics;
  private final Optional<Integer> metricsPort;

  public Probes(
      Readiness readiness,
      Holdups holdups,
      Drain drain,
      Metrics metrics,
      Optional<Integer> metricsPort) {
    this.readiness = readiness;
    this.holdups = holdups;
    this.drain = drain;
    this.metrics = metrics;
    this.metricsPort = metricsPort;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    boolean aside = metricsPort.equals(Optional.of(request.getLocalPort()));
    String path =
        List.of("GET", "HEAD").contains(request.getMethod()) ? request.getRequestURI() : "";
    try {
      if (path.equals("/healthz")) {
        answer(response, 200, Map.of("alive", true));
      } else if (path.equals("/readyz")) {
        Report report = report();
        answer(response, report.ready() ? 200 : 503, report);
      } else if (!aside) {
        chain.doFilter(request, response);
      } else if (path.equals("/metrics")) {
        MetricsRoute.write(metrics, response);
      } else {
        ProblemAnswers.write(
            Problem.notFound("this port serves only /metrics, /healthz and /readyz"), response);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      ProblemAnswers.write(Drain.refusal(), response);
    }
  }

  private Report report() throws InterruptedException {
    Map<String, String> checks =
        drain.isStopping() ? Map.of("process", "stopping") : readiness.look();
    // A stuck group leaves the answers right, and another replica would stop at the same record.
    List<String> warnings =
        holdups.stuck().stream()
            .filter(stuck -> !stuck.isFollower())
            .map(stuck -> stuck.reader() + " is stuck at " + stuck.place())
            .toList();
    return new Report(checks.values().stream().allMatch(Readiness.OK::equals), checks, warnings);
  }

  private static void answer(HttpServletResponse response, int status, Object body)
      throws IOException {
    response.setStatus(status);
    response.setContentType("application/json");
    response.setHeader("Cache-Control", "no-store");
    Json.writeLine(response.getOutputStream(), body);
  }
}
