package dev.cordon.platform.kafka;

import static dev.cordon.platform.kafka.Admins.await;

import dev.cordon.platform.door.Door;
import dev.cordon.platform.door.TopicPlan;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicExistsException;

/** Plans the topics that are missing, and puts right those that were made or changed by hand. */
final class TopicSetup {
  private static final int USUAL_REPLICAS = 3;

  private final Admin admin;
  private final SetupPlan plan;

  TopicSetup(Admin admin, SetupPlan plan) {
    this.admin = admin;
    this.plan = plan;
  }

  void plan(List<TopicPlan> topics, OptionalInt chosen) throws IOException {
    Set<String> existing = await(admin.listTopics().names());
    List<TopicPlan> present = topics.stream().filter(it -> existing.contains(it.name())).toList();
    Map<String, TopicDescription> described =
        await(admin.describeTopics(present.stream().map(TopicPlan::name).toList()).allTopicNames());
    int brokers = await(admin.describeCluster().nodes()).size();
    // While a broker is down, a new topic must not get fewer replicas than the others have.
    int most = described.values().stream().mapToInt(TopicSetup::replicas).max().orElse(1);
    int replicas = chosen.orElse(Math.max(most, Math.min(USUAL_REPLICAS, brokers)));

    Map<String, Config> settings = Admins.settings(admin, present);
    for (TopicPlan topic : present) {
      mend(
          topic,
          Objects.requireNonNull(described.get(topic.name())),
          Objects.requireNonNull(settings.get(topic.name())),
          replicas);
    }
    List<NewTopic> missing =
        topics.stream()
            .filter(topic -> !existing.contains(topic.name()))
            .map(topic -> newTopic(topic, replicas))
            .toList();
    plan.add(missing.stream().map(TopicSetup::creation).toList(), () -> create(missing));
  }

  /** An outsider's topic may have any number: nothing rests on the order of its records. */
  static void checkPartitions(TopicPlan topic, int found) throws IOException {
    if (found != topic.partitions() && Door.of(topic.name()).isEmpty()) {
      throw new Unusable(
          "%s has %d partitions and should have %d; its order holds only while the count, which cordon.partitions gives for runs, never changes"
              .formatted(topic.name(), found, topic.partitions()),
          null);
    }
  }

  /** A value that is right only by the broker's default would change with that default. */
  static Map<String, String> unset(Config found, Map<String, String> wanted) {
    Map<String, String> unset = new TreeMap<>(wanted);
    for (ConfigEntry entry : found.entries()) {
      if (entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG) {
        unset.remove(entry.name(), entry.value());
      }
    }
    return unset;
  }

  private void mend(TopicPlan topic, TopicDescription found, Config settings, int replicas)
      throws IOException {
    checkPartitions(topic, found.partitions().size());
    if (replicas(found) < replicas) {
      plan.warn(
          "%s has %d replicas and not %d; add more with Kafka's partition reassignment, and run this again"
              .formatted(topic.name(), replicas(found), replicas));
    }
    Map<String, String> unset = unset(settings, topic.requiredWith(replicas(found)));
    List<AlterConfigOp> changes =
        unset.entrySet().stream()
            .map(setting -> new ConfigEntry(setting.getKey(), setting.getValue()))
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
            .toList();
    plan.add(
        unset.entrySet().stream().map(it -> "set " + it + " on " + topic.name()).toList(),
        () -> await(admin.incrementalAlterConfigs(Map.of(Admins.resource(topic), changes)).all()));
  }

  private void create(List<NewTopic> topics) throws IOException {
    for (KafkaFuture<Void> made : admin.createTopics(topics).values().values()) {
      try {
        await(made);
      } catch (IOException e) {
        if (!(e.getCause() instanceof TopicExistsException)) {
          throw e; // Otherwise another set-up made it first.
        }
      }
    }
    for (NewTopic topic : topics) {
      Admins.describe(admin, topic.name());
    }
  }

  private static NewTopic newTopic(TopicPlan topic, int replicas) {
    Map<String, String> settings = new HashMap<>(topic.initial());
    settings.putAll(topic.requiredWith(replicas));
    return new NewTopic(topic.name(), topic.partitions(), (short) replicas).configs(settings);
  }

  private static String creation(NewTopic topic) {
    return "create %s: partitions %d, replicas %d, %s"
        .formatted(
            topic.name(),
            topic.numPartitions(),
            topic.replicationFactor(),
            new TreeMap<>(topic.configs()));
  }

  private static int replicas(TopicDescription topic) {
    return topic.partitions().stream().mapToInt(it -> it.replicas().size()).min().orElse(1);
  }
}
