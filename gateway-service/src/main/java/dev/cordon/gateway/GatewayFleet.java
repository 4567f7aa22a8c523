package dev.cordon.gateway;

import dev.cordon.gateway.fleet.Fleet;
import dev.cordon.gateway.fleet.FleetNode;
import dev.cordon.gateway.fleet.FleetTopic;
import dev.cordon.gateway.fleet.RollCalls;
import dev.cordon.gateway.http.FleetRoutes;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.gateway.reports.NodeReports;
import dev.cordon.gateway.schedule.LossDuty;
import dev.cordon.gateway.schedule.QuotaFile;
import dev.cordon.gateway.schedule.RunQueue;
import dev.cordon.gateway.schedule.Scheduler;
import dev.cordon.gateway.staging.Uploads;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.metrics.Metrics;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.tls.Authorities;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.run.Writer;
import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The gateway's parts for its nodes: hearing them, calling them, and giving them runs. */
@Configuration(proxyBeanMethods = false)
@Import(FleetRoutes.class)
class GatewayFleet {
  private static final Logger LOG = LoggerFactory.getLogger(GatewayFleet.class);
  private static final String NAME = "gateway";
  private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(5);

  @Bean
  NodeLink nodeLink(Settings settings, Environment environment, Credentials credentials)
      throws NoSuchAlgorithmException {
    Map<String, String> secrets = new HashMap<>();
    for (String node : settings.nodes().keySet()) {
      String secret =
          settings.isStandalone() && node.equals(settings.node())
              ? credentials.nodeSecret()
              : environment.getProperty("cordon.node-secrets." + node);
      if (secret == null) {
        LOG.warn(
            "Without cordon.node-secrets.{}, files, input and previews fail on that node", node);
      } else {
        secrets.put(node, secret.strip());
      }
    }
    String authority = environment.getProperty("cordon.node-ca");
    return new NodeLink(
        settings.nodes(),
        secrets,
        authority == null
            ? SSLContext.getDefault()
            : Authorities.context(settings.home().resolve(authority)));
  }

  @Bean
  Fleet fleet(Settings settings, Environment environment, InstantSource clock) {
    Duration timeout =
        Durations.parse(environment.getProperty("cordon.node-timeout", "2m"))
            .filter(given -> given.compareTo(SHORTEST_TIMEOUT) >= 0)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "cordon.node-timeout must be a time of at least 5s, such as 2m"));
    return new Fleet(settings.nodes().keySet(), timeout, clock);
  }

  @Bean
  FleetTopic fleetTopic(Bus bus, Codec codec, Fleet fleet, InstantSource clock)
      throws IOException, InterruptedException {
    return new FleetTopic(bus, codec, fleet, clock);
  }

  @Bean
  Worker nodeTopics(
      Settings settings,
      Inbox inbox,
      Bus bus,
      Codec codec,
      Runs runs,
      Proposals proposals,
      FleetTopic fleet,
      Uploads uploads,
      InstantSource clock) {
    return () -> {
      for (String node : settings.nodes().keySet()) {
        inbox.open(
            Topics.node(node),
            "cordon-gateway-node-" + node,
            new NodeReports(node, bus, codec, runs, proposals, fleet, uploads, clock));
      }
    };
  }

  @Bean
  Worker rollCalls(Bus bus, Codec codec, Fleet fleet, Ownership ownership, InstantSource clock) {
    return new RollCalls(bus, codec, fleet, ownership, clock);
  }

  @Bean
  Worker lossDuty(Duties duties, Fleet fleet) {
    return duties.ofService(NAME, new LossDuty(fleet));
  }

  @Bean
  RunQueue runQueue(Settings settings, Runs runs, Fleet fleet, InstantSource clock) {
    QuotaFile quotas = new QuotaFile(new ConfigFile(settings.home()));
    RunQueue queue = new RunQueue(runs::open, fleet, quotas, clock.instant());
    runs.watch(queue::folded);
    return queue;
  }

  @Bean
  Worker scheduler(
      RunQueue queue,
      Runs runs,
      Proposals proposals,
      FleetTopic fleet,
      Ownership ownership,
      Freshness freshness) {
    Scheduler scheduler =
        new Scheduler(queue, runs, proposals.as(Writer.service(NAME)), ownership, freshness);
    fleet.watch(scheduler::poke);
    return scheduler;
  }

  @Bean
  Worker fleetMetrics(Metrics metrics, Fleet fleet) {
    return () -> {
      metrics.gauges(
          "cordon.nodes",
          "Nodes by state. Every gateway gives the whole figure.",
          "state",
          () -> {
            Map<String, Integer> counts = new HashMap<>(Map.of("up", 0, "draining", 0, "down", 0));
            fleet.nodes().forEach(node -> counts.merge(stateOf(node), 1, Integer::sum));
            return counts;
          });
      metrics.gauge(
          "cordon.capacity",
          "How many runs the nodes that are up can hold at once. Every gateway gives the whole figure.",
          () ->
              fleet.nodes().stream()
                  .filter(FleetNode::takesRuns)
                  .mapToInt(FleetNode::capacity)
                  .sum());
    };
  }

  private static String stateOf(FleetNode node) {
    if (node.mode() == NodeMode.draining) {
      return "draining";
    }
    return node.takesRuns() ? "up" : "down";
  }
}
