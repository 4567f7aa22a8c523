package dev.cordon.gateway;

import dev.cordon.gateway.http.CommandRoutes;
import dev.cordon.gateway.http.DescriptionRoute;
import dev.cordon.gateway.http.FileRoutes;
import dev.cordon.gateway.http.ForkRoutes;
import dev.cordon.gateway.http.KeepingRoutes;
import dev.cordon.gateway.http.McpRoute;
import dev.cordon.gateway.http.ProcessRoutes;
import dev.cordon.gateway.http.RunRoutes;
import dev.cordon.gateway.http.StreamRoute;
import dev.cordon.gateway.http.TokenRoutes;
import dev.cordon.gateway.intake.CommandControl;
import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.intake.RunControl;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.gateway.schedule.ExpiryDuty;
import dev.cordon.gateway.schedule.GatewayDuty;
import dev.cordon.gateway.schedule.RunQueue;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The gateway's parts, and what they listen to. */
@Configuration(proxyBeanMethods = false)
@Import({
  GatewayFleet.class,
  GatewayPreviews.class,
  GatewayBrowser.class,
  GatewaySdk.class,
  GatewayFiles.class,
  GatewayStorage.class,
  GatewayTopics.class,
  RunRoutes.class,
  TokenRoutes.class,
  StreamRoute.class,
  CommandRoutes.class,
  DescriptionRoute.class,
  FileRoutes.class,
  ForkRoutes.class,
  KeepingRoutes.class,
  McpRoute.class,
  ProcessRoutes.class
})
public class GatewayService {
  private static final String NAME = "gateway";

  @Bean
  TaskIntake taskIntake(Runs runs, Proposals proposals, RunQueue queue, InstantSource clock) {
    return new TaskIntake(runs, proposals, queue, clock);
  }

  @Bean
  CommandIntake commandIntake(Runs runs, Proposals proposals, NodeLink nodes) {
    return new CommandIntake(runs, proposals, nodes);
  }

  @Bean
  CommandControl commandControl(Runs runs, Proposals proposals, NodeLink nodes) {
    return new CommandControl(runs, proposals, nodes);
  }

  @Bean
  RunControl runControl(Runs runs, Proposals proposals) {
    return new RunControl(runs, proposals);
  }

  @Bean
  Worker gatewayDuty(Duties duties) {
    return duties.ofService(NAME, new GatewayDuty());
  }

  @Bean
  Worker expiryDuty(Duties duties) {
    return duties.ofService(NAME, new ExpiryDuty());
  }
}
