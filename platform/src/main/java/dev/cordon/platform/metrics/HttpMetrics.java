package dev.cordon.platform.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Counts requests by their route's pattern, never by the path that a client sent. */
public final class HttpMetrics {
  private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "DELETE");
  private static final Duration[] BUCKETS = Metrics.millis(5, 25, 100, 500, 2500, 10_000, 60_000);

  private final MeterRegistry registry;

  public HttpMetrics(Metrics metrics) {
    this.registry = metrics.registry();
  }

  public void answered(String method, Optional<String> pattern, int status, Duration took) {
    String verb = METHODS.contains(method) ? method : "other";
    String route = pattern.orElse("none");
    Counter.builder("cordon.http.requests")
        .description("Requests that this process answered.")
        .tags("method", verb, "route", route, "status", String.valueOf(status))
        .register(registry)
        .increment();
    Timer.builder("cordon.http.request.duration")
        .description("How long requests took, long polls and streams included.")
        .tags("method", verb, "route", route)
        .serviceLevelObjectives(BUCKETS)
        .register(registry)
        .record(took);
  }
}
