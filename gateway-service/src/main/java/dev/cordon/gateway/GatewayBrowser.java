package dev.cordon.gateway;

import dev.cordon.gateway.browser.BrowserIntake;
import dev.cordon.gateway.browser.BrowserLink;
import dev.cordon.gateway.browser.Launches;
import dev.cordon.gateway.browser.ScreenshotDuty;
import dev.cordon.gateway.http.BrowserRoutes;
import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The gateway's parts for a sandbox's browser. */
@Configuration(proxyBeanMethods = false)
@Import(BrowserRoutes.class)
class GatewayBrowser {
  @Bean
  Launches browserLaunches(Runs runs, Outputs outputs, CommandIntake commands, NodeLink nodes) {
    return new Launches(runs, outputs, commands, nodes);
  }

  @Bean
  BrowserLink browserLink(NodeLink nodes, Blobs blobs) {
    return new BrowserLink(nodes, blobs);
  }

  @Bean
  BrowserIntake browserIntake(Runs runs, Proposals proposals, Launches launches, BrowserLink link) {
    return new BrowserIntake(runs, proposals, launches, link);
  }

  @Bean
  Worker screenshotDuty(Duties duties, Launches launches, BrowserLink link) {
    return duties.ofService("gateway", new ScreenshotDuty(launches, link));
  }
}
