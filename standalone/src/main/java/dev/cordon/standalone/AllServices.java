package dev.cordon.standalone;

import dev.cordon.evidence.EvidenceService;
import dev.cordon.executor.ExecutorService;
import dev.cordon.gateway.GatewayService;
import dev.cordon.platform.door.Logins;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.service.Services;
import dev.cordon.platform.service.Settings;
import dev.cordon.policy.PolicyService;
import dev.cordon.review.ReviewService;
import dev.cordon.standalone.home.Ports;
import dev.cordon.workspace.WorkspaceService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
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
  static ConfigurableApplicationContext start(Path home, StartingKafka kafka, Ports ports) {
    SpringApplication application = Services.application("standalone", SERVICES);
    application.setRegisterShutdownHook(false);
    application.addInitializers(
        context -> {
          Settings settings = context.getBeanFactory().getBean(Settings.class);
          Set<String> nodes = new TreeSet<>(settings.nodes().keySet());
          nodes.add(settings.node());
          kafka.thenSetUp(nodes, settings.partitions());
          context.getBeanFactory().addBeanPostProcessor(new KafkaFirst(kafka));
        });
    try {
      return application.run(
          "--cordon.home=" + home,
          "--cordon.kafka=" + Ports.LOOPBACK + ":" + ports.kafka(),
          "--cordon.kafka-config=" + LocalKafka.configFile(home, Logins.STANDALONE),
          "--cordon.schema-registry=http://" + Ports.LOOPBACK + ":" + ports.registry(),
          "--cordon.address=" + Ports.LOOPBACK,
          "--cordon.port=" + ports.http());
    } catch (RuntimeException e) {
      kafka.await(); // If Kafka is at fault, its own failure says more.
      throw e;
    }
  }

  /** Every client of Kafka is made from the client properties, so those wait for the broker. */
  private record KafkaFirst(StartingKafka kafka) implements InstantiationAwareBeanPostProcessor {
    @Override
    public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
      if (type == ClientProperties.class) {
        try {
          kafka.await().configFor(Logins.STANDALONE);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return null;
    }
  }
}
