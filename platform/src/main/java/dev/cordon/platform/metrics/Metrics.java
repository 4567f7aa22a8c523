package dev.cordon.platform.metrics;

import dev.cordon.platform.health.Sampler;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A process's metrics. A gauge that cannot be read in time is left out, and never stale. */
public final class Metrics implements AutoCloseable {
  /** The type of what {@link #scrape} gives. */
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private record Family(MultiGauge gauge, Sampler<Map<Tags, ? extends Number>> sampler) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final List<Family> families = new CopyOnWriteArrayList<>();

  static Duration[] millis(long... bounds) {
    return Arrays.stream(bounds).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
  }

  /** For counters and histograms. */
  public MeterRegistry registry() {
    return registry;
  }

  /** A gauge that is read at each scrape. */
  public void gauge(String name, String help, Callable<? extends Number> read) {
    family(name, help, () -> Map.of(Tags.empty(), read.call()));
  }

  /** Likewise, with one label. Its values must be few, and none a caller's choice. */
  public void gauges(
      String name, String help, String label, Callable<Map<String, ? extends Number>> read) {
    family(
        name,
        help,
        () -> {
          Map<Tags, Number> rows = new HashMap<>();
          read.call().forEach((value, number) -> rows.put(Tags.of(label, value), number));
          return rows;
        });
  }

  /** Likewise, with several labels. */
  public void family(String name, String help, Callable<Map<Tags, ? extends Number>> read) {
    families.add(
        new Family(
            MultiGauge.builder(name).description(help).register(registry),
            new Sampler<>(name, Duration.ZERO, read)));
  }

  /** Everything, in Prometheus's text format. */
  public String scrape() throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    List<Family> all = List.copyOf(families);
    List<Future<Map<Tags, ? extends Number>>> asked =
        all.stream().map(family -> family.sampler().ask()).toList();
    List<List<MultiGauge.Row<?>>> rows = new ArrayList<>();
    for (Future<Map<Tags, ? extends Number>> answer : asked) {
      rows.add(rows(answer, deadline));
    }
    synchronized (this) {
      for (int i = 0; i < all.size(); i++) {
        all.get(i).gauge().register(rows.get(i), true);
      }
      return registry.scrape();
    }
  }

  @Override
  public void close() {
    registry.close();
  }

  private static List<MultiGauge.Row<?>> rows(
      Future<Map<Tags, ? extends Number>> answer, long deadline) throws InterruptedException {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    try {
      answer
          .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
          .forEach((tags, number) -> rows.add(MultiGauge.Row.of(tags, number)));
    } catch (ExecutionException | TimeoutException e) {
      LOG.debug("A gauge is left out", e);
    }
    return rows;
  }
}
