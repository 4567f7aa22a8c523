package dev.cordon.platform.kafka;

/** Kafka or the registry lacks something that {@link KafkaSetup} makes. */
final class NotSetUp extends Unusable {
  NotSetUp(String what) {
    super(
        what
            + "; run 'cordon kafka-setup' as a Kafka admin, with a config.yaml that names every node and principal",
        null);
  }
}
