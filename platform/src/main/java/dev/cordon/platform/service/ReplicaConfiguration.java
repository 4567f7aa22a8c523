package dev.cordon.platform.service;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.GroupOwnership;
import dev.cordon.platform.kafka.LogEnds;
import dev.cordon.platform.kafka.StreamBus;
import dev.cordon.platform.log.Freshness;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** What a process needs because it is not the only one: whose turn it is, and fresh state. */
@Configuration(proxyBeanMethods = false)
class ReplicaConfiguration {
  @Bean
  Freshness freshness(Settings settings, StreamBus bus, ClientProperties client) {
    return settings.isStandalone() ? Freshness.ALWAYS : new LogEnds(bus, client);
  }

  /** A replica joins once it has read the log, so that it takes no run that it cannot work on. */
  @Bean
  @DependsOn("runs")
  Ownership ownership(
      Settings settings,
      Environment environment,
      ClientProperties client,
      StreamBus bus,
      Freshness freshness) {
    if (settings.isStandalone() || settings.isNode()) {
      return Ownership.SOLE;
    }
    Duration failover = failover(environment);
    bus.shareAmongReplicas(failover, freshness);
    return new GroupOwnership(
        client.values(),
        "cordon-" + settings.service() + "-owners",
        settings.partitions(),
        failover);
  }

  /** A request may follow from another process's answer, so its token and its run must be known. */
  @Bean
  WebMvcConfigurer catchUpBeforeRequests(ObjectProvider<Freshness> provider) {
    Supplier<Freshness> freshness = SingletonSupplier.of(provider::getObject);
    HandlerInterceptor catchUp =
        new HandlerInterceptor() {
          @Override
          public boolean preHandle(
              HttpServletRequest request, HttpServletResponse response, Object handler)
              throws IOException, InterruptedException {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
              freshness.get().catchUp();
            }
            return true;
          }
        };
    return new WebMvcConfigurer() {
      @Override
      public void addInterceptors(InterceptorRegistry registry) {
        registry
            .addInterceptor(catchUp)
            .excludePathPatterns("/healthz", "/readyz", "/metrics")
            .order(Ordered.HIGHEST_PRECEDENCE);
      }
    };
  }

  private static Duration failover(Environment environment) {
    return new Given(environment)
        .read(
            "failover",
            "a time from 1s to 5m",
            text ->
                Durations.parse(text)
                    .filter(time -> time.compareTo(Duration.ofSeconds(1)) >= 0)
                    .filter(time -> time.compareTo(Duration.ofMinutes(5)) <= 0))
        .orElse(Duration.ofSeconds(8));
  }
}
