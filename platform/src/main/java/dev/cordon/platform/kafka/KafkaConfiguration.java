package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.door.Grant;
import dev.cordon.platform.door.Grants;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.door.TopicPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Connects a process to Kafka and the schema registry. */
@Configuration(proxyBeanMethods = false)
public class KafkaConfiguration {
  @Bean
  ClientProperties clientProperties(Cluster cluster, Environment environment) throws IOException {
    String file = Binder.get(environment).bind("cordon.kafka-config", String.class).orElse("");
    return (file == null || file.isEmpty() ? new ClientProperties(Map.of()) : read(file))
        .with(ClientProperties.BROKERS, cluster.brokers())
        .with(ClientProperties.REGISTRY, cluster.schemaRegistry());
  }

  @Bean
  TopicAdmin topicAdmin(Cluster cluster, ClientProperties client) throws IOException {
    TopicAdmin admin = new TopicAdmin(client);
    try {
      for (TopicPlan topic : needed(cluster, right -> true)) {
        admin.check(topic);
      }
      admin.checkSettings(needed(cluster, Grant.Right.readSettings::equals));
      return admin;
    } catch (IOException e) {
      admin.close();
      throw e;
    }
  }

  @Bean
  StreamBus bus(Cluster cluster, ClientProperties client, TopicAdmin admin) {
    Containers containers = new Containers();
    return new StreamBus(
        KafkaBinder.of(cluster, client, containers, admin), containers, admin, cluster.member());
  }

  /** Looks up at the start all that the process writes, so that what is missing is said then. */
  @Bean
  Codec codec(Cluster cluster, ClientProperties client) throws IOException {
    Codec codec = new Codec(new RegistryClient(client));
    for (TopicPlan topic : needed(cluster, Grant.Right.write::equals)) {
      if (topic.schema().isPresent()) {
        codec.idOf(topic.name(), topic.schema().get());
      }
    }
    return codec;
  }

  private static ClientProperties read(String file) throws IOException {
    byte[] bytes;
    try {
      bytes = Files.readAllBytes(Path.of(file));
    } catch (IOException e) {
      throw new Unusable("cannot read cordon.kafka-config: " + e, e);
    }
    return ClientProperties.parse(file, bytes);
  }

  /** The topics on which this process has a right, whatever principals there are. */
  private static List<TopicPlan> needed(Cluster cluster, Predicate<Grant.Right> right) {
    Principals least = Principals.NONE.local(cluster.nodes());
    List<Grant> grants =
        Grants.of(least).stream()
            .filter(grant -> grant.login().equals(cluster.login()) && right.test(grant.right()))
            .toList();
    return TopicPlan.all(least, cluster.partitions()).stream()
        .filter(topic -> grants.stream().anyMatch(grant -> grant.isOnTopic(topic.name())))
        .toList();
  }
}
