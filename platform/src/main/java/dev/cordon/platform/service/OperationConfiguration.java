package dev.cordon.platform.service;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.health.Holdups;
import dev.cordon.platform.health.Readiness;
import dev.cordon.platform.http.door.Connectors;
import dev.cordon.platform.http.door.Drain;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.http.door.MetricsRoute;
import dev.cordon.platform.http.door.Probes;
import dev.cordon.platform.http.door.Traffic;
import dev.cordon.platform.http.door.Uploads;
import dev.cordon.platform.limit.Limit;
import dev.cordon.platform.limit.Limits;
import dev.cordon.platform.limit.Proxies;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Signals;
import dev.cordon.platform.metrics.HttpMetrics;
import dev.cordon.platform.metrics.Metrics;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.TaskAccepted;
import jakarta.servlet.Filter;
import java.io.IOException;
import java.time.Duration;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;

/** What an operator needs of every process: probes, metrics, limits, and an orderly stop. */
@Configuration(proxyBeanMethods = false)
@Import({HealthConfiguration.class, MetricsConfiguration.class, MetricsRoute.class})
class OperationConfiguration {
  @Bean
  OperationSettings operationSettings(Environment environment, Settings settings) {
    return new OperationSettings(environment, settings.isStandalone());
  }

  @Bean
  Space space(Settings settings, OperationSettings operation) throws IOException {
    return Space.of(Disk.privateFolder(settings.home()), operation.diskReserve());
  }

  /** Every door's work begins with one of these events. A duty that is refused tries again. */
  @Bean
  InitializingBean noNewWorkOnAFullDisk(Proposals proposals, Space space) {
    return () ->
        proposals.guard(
            event -> {
              if (event.getBody() instanceof TaskAccepted
                  || event.getBody() instanceof RunAssigned
                  || event.getBody() instanceof CommandRequested) {
                space.requireForNewWork();
              }
            });
  }

  @Bean
  Uploads uploadCheck(Space space, Settings settings) {
    return new Uploads(space, settings.isNode() || settings.isStandalone());
  }

  @Bean
  Limits limits(OperationSettings operation) {
    return operation.limits();
  }

  @Bean
  Proxies trustedProxies(OperationSettings operation) {
    return operation.trustedProxies();
  }

  @Bean
  Connectors connectors(Limits limits, Settings settings, OperationSettings operation) {
    return new Connectors(limits, settings.address(), operation.metricsPort());
  }

  @Bean
  Drain drain() {
    return new Drain();
  }

  @Bean
  LongPolls longPolls(Runs runs, Signals signals) {
    return new LongPolls(runs, signals);
  }

  @Bean
  Stop orderlyStop(Drain drain, LongPolls polls, OperationSettings operation) {
    return new Stop(drain, polls, operation.shutdownDelay(), operation.shutdownGrace());
  }

  @Bean
  FilterRegistrationBean<Filter> probesFirst(
      Readiness readiness,
      Holdups holdups,
      Drain drain,
      Metrics metrics,
      OperationSettings operation) {
    return inPlace(0, new Probes(readiness, holdups, drain, metrics, operation.metricsPort()));
  }

  @Bean
  FilterRegistrationBean<Filter> trafficSecond(Metrics metrics, Limits limits) {
    Duration timeForBody = Duration.ofSeconds(limits.of(Limit.IDLE_SECONDS));
    return inPlace(1, new Traffic(new HttpMetrics(metrics), timeForBody));
  }

  @Bean
  FilterRegistrationBean<Filter> drainThird(Drain drain) {
    return inPlace(2, drain);
  }

  private static FilterRegistrationBean<Filter> inPlace(int place, Filter filter) {
    FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>(filter);
    registration.setOrder(Ordered.HIGHEST_PRECEDENCE + place);
    return registration;
  }
}
