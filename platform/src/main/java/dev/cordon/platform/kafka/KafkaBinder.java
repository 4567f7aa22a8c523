package dev.cordon.platform.kafka;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.concurrent.Callable;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.boot.kafka.autoconfigure.KafkaConnectionDetails;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.binder.kafka.properties.KafkaBinderConfigurationProperties;
import org.springframework.cloud.stream.binder.kafka.provisioning.AdminClientConfigCustomizer;
import org.springframework.cloud.stream.binder.kafka.provisioning.KafkaTopicProvisioner;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.integration.config.IntegrationEvaluationContextFactoryBean;
import org.springframework.integration.context.IntegrationContextUtils;

/**
 * Makes Spring Cloud Stream's Kafka binder, with the settings that the log's rules depend on. Its
 * auto-configuration would start a second application, and the function catalogue that no binding
 * here uses.
 */
final class KafkaBinder {
  private KafkaBinder() {}

  /**
   * The binder's clients get their properties directly. As Spring's properties, what looks like a
   * placeholder in a password, or is one for a config provider, would be filled in.
   */
  static KafkaMessageChannelBinder of(
      Cluster cluster, ClientProperties client, Containers containers, TopicAdmin admin) {
    GenericApplicationContext context = context();
    KafkaBinderConfigurationProperties settings =
        new KafkaBinderConfigurationProperties(
            bytesOnly(), context.getBeanProvider(KafkaConnectionDetails.class));
    settings.setBrokers(cluster.brokers().split("\\s*,\\s*", -1));
    settings.setAutoCreateTopics(false);
    settings.setRequiredAcks("all");
    settings.setHeaderMapperBeanName(Messages.BEAN);
    KnownTopics topics = new KnownTopics(settings, it -> it.putAll(client.connection()), admin);
    KafkaMessageChannelBinder binder =
        new KafkaMessageChannelBinder(settings, topics, containers, null);
    binder.addConsumerConfigCustomizer((it, binding, topic) -> it.putAll(client.connection()));
    binder.addProducerConfigCustomizer((it, binding, topic) -> it.putAll(client.connection()));
    binder.setApplicationContext(context);
    return binder;
  }

  /** Where the binder looks things up, and keeps each binding's parts until it is unbound. */
  private static GenericApplicationContext context() {
    GenericApplicationContext context = new GenericApplicationContext();
    context.registerBean(Messages.BEAN, Messages.class, Messages::new);
    context.registerBean(
        IntegrationContextUtils.INTEGRATION_EVALUATION_CONTEXT_BEAN_NAME,
        IntegrationEvaluationContextFactoryBean.class,
        IntegrationEvaluationContextFactoryBean::new);
    context.refresh();
    return context;
  }

  private static KafkaProperties bytesOnly() {
    KafkaProperties properties = new KafkaProperties();
    properties.getProducer().setKeySerializer(ByteArraySerializer.class);
    properties.getProducer().setValueSerializer(ByteArraySerializer.class);
    properties.getConsumer().setKeyDeserializer(ByteArrayDeserializer.class);
    properties.getConsumer().setValueDeserializer(ByteArrayDeserializer.class);
    return properties;
  }

  /** The binder would connect one more client for each binding, only to count its partitions. */
  private static final class KnownTopics extends KafkaTopicProvisioner {
    private final TopicAdmin admin;

    KnownTopics(
        KafkaBinderConfigurationProperties settings,
        AdminClientConfigCustomizer connection,
        TopicAdmin admin) {
      super(settings, settings.getKafkaProperties(), connection);
      this.admin = admin;
    }

    @Override
    public Collection<PartitionInfo> getPartitionsForTopic(
        int least, boolean mayBeFewer, Callable<Collection<PartitionInfo>> ask, String topic) {
      try {
        return admin.partitions(topic);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
