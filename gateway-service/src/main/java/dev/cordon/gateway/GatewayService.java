package dev.cordon.gateway;

import dev.cordon.gateway.http.CommandRoutes;
import dev.cordon.gateway.http.FileRoutes;
import dev.cordon.gateway.http.KeepingRoutes;
import dev.cordon.gateway.http.McpRoute;
import dev.cordon.gateway.http.ProcessRoutes;
import dev.cordon.gateway.http.RunRoutes;
import dev.cordon.gateway.http.StreamRoute;
import dev.cordon.gateway.http.TokenRoutes;
import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.intake.StatusNotices;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.gateway.intake.TaskTopic;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.gateway.reports.NodeReports;
import dev.cordon.gateway.schedule.ExpiryDuty;
import dev.cordon.gateway.schedule.Fleet;
import dev.cordon.gateway.schedule.GatewayDuty;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.schemas.Topics;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The gateway's parts, and what they listen to. */
@Configuration(proxyBeanMethods = false)
@Import({
  GatewayPreviews.class,
  RunRoutes.class,
  TokenRoutes.class,
  StreamRoute.class,
  CommandRoutes.class,
  FileRoutes.class,
  KeepingRoutes.class,
  McpRoute.class,
  ProcessRoutes.class
})
public class GatewayService {
  private static final String NAME = "gateway";

  @Bean
  TaskIntake taskIntake(Runs runs, Proposals proposals, InstantSource clock) {
    return new TaskIntake(runs, proposals, clock);
  }

  @Bean
  NodeLink nodeLink(Settings settings, Credentials credentials) {
    return new NodeLink(settings.nodes(), credentials.nodeSecret());
  }

  @Bean
  CommandIntake commandIntake(Runs runs, Proposals proposals, NodeLink nodes) {
    return new CommandIntake(runs, proposals, nodes);
  }

  @Bean
  Fleet fleet() {
    return new Fleet();
  }

  @Bean
  Worker gatewayDuty(Duties duties, Fleet fleet) {
    return duties.ofService(NAME, new GatewayDuty(fleet));
  }

  @Bean
  Worker expiryDuty(Duties duties) {
    return duties.ofService(NAME, new ExpiryDuty());
  }

  @Bean
  Worker nodeReports(
      Settings settings, Inbox inbox, Codec codec, Runs runs, Proposals proposals, Fleet fleet) {
    NodeReports reports = new NodeReports(codec, runs, proposals, fleet);
    return () ->
        settings
            .nodes()
            .keySet()
            .forEach(
                node ->
                    inbox.open(
                        Topics.node(node),
                        "cordon-gateway-node-" + node,
                        received -> reports.receive(node, received)));
  }

  @Bean
  Worker taskTopics(
      Settings settings,
      Bus bus,
      Codec codec,
      Inbox inbox,
      Announcements announcements,
      TaskIntake intake) {
    StatusNotices statuses = new StatusNotices(bus, codec, settings.publicUrl());
    return () -> {
      announcements.open("cordon-gateway-status", statuses::announce);
      inbox.open(Topics.TASKS, "cordon-gateway-tasks", new TaskTopic(inbox, intake, statuses));
    };
  }
}
