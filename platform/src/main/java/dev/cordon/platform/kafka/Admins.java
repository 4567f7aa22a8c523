package dev.cordon.platform.kafka;

import dev.cordon.platform.door.TopicPlan;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Kafka's admin client, with failures that say what to do. */
final class Admins {
  private static final int TRIES = 100;

  private Admins() {}

  static Admin open(ClientProperties client, Duration patience) throws IOException {
    Map<String, Object> settings = new HashMap<>(client.connection());
    settings.put("enable.metrics.push", false);
    settings.put("request.timeout.ms", (int) patience.dividedBy(4).toMillis());
    settings.put("default.api.timeout.ms", (int) patience.toMillis());
    try {
      return Admin.create(settings);
    } catch (KafkaException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new Unusable(
          "cannot make a Kafka client; check sasl.jaas.config and the ssl.* properties: " + cause,
          e);
    }
  }

  /** A topic that was just made takes a moment to reach every broker's metadata. */
  static TopicDescription describe(Admin admin, String topic) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return Objects.requireNonNull(
            await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
      } catch (IOException e) {
        if (e.getCause() instanceof TopicAuthorizationException) {
          throw new NotSetUp("Kafka gives this process's login no right on " + topic);
        }
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
          throw e;
        }
        if (tries == TRIES) {
          throw new NotSetUp("Kafka has no topic " + topic);
        }
        pause();
      }
    }
  }

  static Map<String, Config> settings(Admin admin, List<TopicPlan> topics) throws IOException {
    List<ConfigResource> resources = topics.stream().map(Admins::resource).toList();
    Map<String, Config> found = new HashMap<>();
    await(admin.describeConfigs(resources).all())
        .forEach((resource, config) -> found.put(resource.name(), config));
    return found;
  }

  static ConfigResource resource(TopicPlan topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
  }

  /** The time between two looks at what the controller has yet to pass on. */
  static void pause() {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
  }

  /** The failure's cause is Kafka's own exception. */
  static <T> T await(KafkaFuture<T> future) throws IOException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      String advice =
          e.getCause() instanceof TimeoutException
              ? "; check the brokers' address and security.protocol"
              : e.getCause() instanceof AuthenticationException
                  ? "; check the sasl.* and ssl.* properties"
                  : "";
      throw new Unusable("Kafka: " + e.getMessage() + advice, e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while waiting for Kafka", e);
    }
  }
}
