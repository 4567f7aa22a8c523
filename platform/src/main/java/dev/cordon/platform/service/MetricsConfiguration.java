package dev.cordon.platform.service;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.health.Readiness;
import dev.cordon.platform.http.door.Drain;
import dev.cordon.platform.kafka.StreamBus;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.metrics.JvmMetrics;
import dev.cordon.platform.metrics.Metrics;
import dev.cordon.platform.metrics.RunMetrics;
import dev.cordon.schemas.Topics;
import io.micrometer.core.instrument.Tags;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Every process reports on itself, and the gateway on the runs too. */
@Configuration(proxyBeanMethods = false)
class MetricsConfiguration {
  @Bean
  Metrics metrics() {
    return new Metrics();
  }

  @Bean
  JvmMetrics jvmMetrics(Metrics metrics) {
    return new JvmMetrics(metrics);
  }

  @Bean
  InitializingBean reportOnTheProcess(
      Metrics metrics,
      Settings settings,
      StreamBus bus,
      Readiness readiness,
      Space space,
      Drain drain) {
    return () -> {
      metrics.family(
          "cordon.process.info",
          "Which process this is.",
          () -> Map.of(Tags.of("service", settings.service(), "process", settings.process()), 1));
      metrics.gauges("cordon.ready", "1 if a check passes.", "check", () -> passed(readiness));
      metrics.family("cordon.reader.lag.records", "Records still to read.", () -> lags(bus));
      metrics.gauge(
          "cordon.readers.stuck",
          "Readers that cannot get past a record.",
          () -> bus.holdups().stuck().size());
      metrics.gauge("cordon.disk.free.bytes", "Free space under the home.", space::free);
      metrics.gauge("cordon.disk.reserve.bytes", "Below this, work is refused.", space::reserve);
      metrics.gauge("cordon.http.open.requests", "Requests under way.", drain::underWay);
    };
  }

  @Bean
  InitializingBean reportOnRuns(
      Metrics metrics,
      Settings settings,
      Bus bus,
      Runs runs,
      Ownership ownership,
      InstantSource clock) {
    return () -> {
      if (settings.isStandalone() || settings.service().equals("gateway")) {
        runs.watch(new RunMetrics(metrics, runs::open, ownership::owns, clock)::folded);
        runs.watch(new StateLog(run -> ownership.owns(run.id())));
        metrics.gauge(
            "cordon.dead.letters",
            "Records on the dead letters' topic. Every gateway gives the whole figure.",
            () -> sum(bus.ends(Topics.DEAD_LETTERS)) - sum(bus.starts(Topics.DEAD_LETTERS)));
      } else if (settings.service().equals("executor")) {
        runs.watch(new StateLog(run -> run.isOn(settings.node())));
      }
    };
  }

  private static Map<String, Integer> passed(Readiness readiness) throws InterruptedException {
    Map<String, Integer> passed = new HashMap<>();
    readiness.look().forEach((check, said) -> passed.put(check, said.equals(Readiness.OK) ? 1 : 0));
    return passed;
  }

  /** Where two listeners of one name read a topic, the slower counts. */
  private static Map<Tags, Long> lags(StreamBus bus) throws IOException {
    Map<Tags, Long> lags = new HashMap<>();
    for (StreamBus.Lag lag : bus.lags()) {
      lags.merge(Tags.of("topic", lag.topic(), "reader", lag.reader()), lag.records(), Math::max);
    }
    return lags;
  }

  private static long sum(Map<Integer, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }
}
