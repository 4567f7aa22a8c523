package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Codec;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalNotice;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.IndexRecord;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.StoredPolicy;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskStatus;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.stream.binder.BinderFactory;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.messaging.MessageChannel;

/** Connects a process to Kafka and the schema registry. */
@Configuration(proxyBeanMethods = false)
public class KafkaConfiguration {
  /** Client properties under this prefix, such as SASL and TLS, hold for every connection. */
  private static final String CLIENT_PROPERTIES = "spring.cloud.stream.kafka.binder.configuration";

  /** The binder's settings that the log's rules depend on. */
  public static Map<String, String> binderProperties(Cluster cluster) {
    return Map.of(
        "spring.cloud.stream.kafka.binder.brokers", cluster.brokers(),
        "spring.cloud.stream.kafka.binder.auto-create-topics", "false",
        "spring.cloud.stream.kafka.binder.required-acks", "all",
        "spring.cloud.stream.kafka.binder.header-mapper-bean-name", Messages.BEAN,
        "spring.cloud.stream.function.autodetect", "false");
  }

  @Bean(Messages.BEAN)
  Messages messages() {
    return new Messages();
  }

  @Bean
  Containers containers() {
    return new Containers();
  }

  @Bean
  ClientProperties clientProperties(Cluster cluster, Environment environment) {
    Map<String, String> configuration =
        new HashMap<>(
            Binder.get(environment)
                .bind(CLIENT_PROPERTIES, Bindable.mapOf(String.class, String.class))
                .orElseGet(Map::of));
    configuration.put("bootstrap.servers", cluster.brokers());
    return new ClientProperties(configuration);
  }

  @Bean
  TopicAdmin topicAdmin(Cluster cluster, ClientProperties client) throws IOException {
    TopicAdmin admin = new TopicAdmin(new HashMap<>(client.values()));
    admin.setUp(cluster);
    return admin;
  }

  @Bean
  StreamBus bus(BinderFactory binders, Containers containers, TopicAdmin admin, Cluster cluster) {
    Object binder = binders.getBinder(null, MessageChannel.class);
    return new StreamBus((KafkaMessageChannelBinder) binder, containers, admin, cluster.member());
  }

  /** Every topic's schema is registered at start, so that outside clients find it there. */
  @Bean
  Codec codec(Cluster cluster) throws IOException {
    Codec codec = new Codec(new ConfluentRegistry(cluster.schemaRegistry()));
    codec.register(Topics.RUNS, RunEvent.getClassSchema());
    codec.register(Topics.OUTPUT, RunOutput.getClassSchema());
    codec.register(Topics.CLOSED_RUNS, ClosedRun.getClassSchema());
    codec.register(Topics.EVIDENCE_INDEX, IndexRecord.getClassSchema());
    codec.register(Topics.FOLLOW_UPS, FollowUp.getClassSchema());
    codec.register(Topics.TASKS, Task.getClassSchema());
    codec.register(Topics.TASK_STATUS, TaskStatus.getClassSchema());
    codec.register(Topics.APPROVAL_REQUESTS, ApprovalNotice.getClassSchema());
    codec.register(Topics.APPROVAL_DECISIONS, ApprovalAnswer.getClassSchema());
    codec.register(Topics.POLICIES, StoredPolicy.getClassSchema());
    return codec;
  }
}
