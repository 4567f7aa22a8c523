package dev.cordon.standalone;

import dev.cordon.evidence.EvidenceService;
import dev.cordon.executor.ExecutorService;
import dev.cordon.gateway.GatewayService;
import dev.cordon.platform.service.Services;
import dev.cordon.policy.PolicyService;
import dev.cordon.review.ReviewService;
import dev.cordon.standalone.home.Ports;
import dev.cordon.workspace.WorkspaceService;
import java.nio.file.Path;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Every service, in one Spring context and on one port. */
final class AllServices {
  private static final Class<?>[] SERVICES = {
    GatewayService.class,
    PolicyService.class,
    WorkspaceService.class,
    ExecutorService.class,
    EvidenceService.class,
    ReviewService.class
  };

  private AllServices() {}

  /** Returns once the API answers. The caller closes the context, before it stops the broker. */
  static ConfigurableApplicationContext start(Path home, String kafka, String registry, int port) {
    SpringApplication application = Services.application("standalone", SERVICES);
    application.setRegisterShutdownHook(false);
    return application.run(
        "--cordon.home=" + home,
        "--cordon.kafka=" + kafka,
        "--cordon.schema-registry=" + registry,
        "--cordon.address=" + Ports.LOOPBACK,
        "--cordon.port=" + port);
  }
}
