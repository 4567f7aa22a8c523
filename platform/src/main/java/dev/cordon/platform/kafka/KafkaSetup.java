package dev.cordon.platform.kafka;

import dev.cordon.platform.door.Door;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.door.TopicPlan;
import dev.cordon.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.Admin;

/**
 * Brings a cluster and its registry to what Cordon needs: topics, schemas, ACLs and quotas. It
 * looks at everything before it changes anything, deletes no topic, and can be run again.
 */
public final class KafkaSetup {
  private static final String ANY_SCHEMA = "NONE";

  /**
   * What the operator chooses.
   *
   * @param replicas for new topics; by default three, or as many as there are brokers
   * @param acls whether to set ACLs and quotas, which someone else must do otherwise
   */
  public record Shape(int partitions, OptionalInt replicas, boolean acls) {}

  /** The changes, a line each, and what the operator should look at. */
  public record Report(List<String> changes, List<String> warnings) {}

  private final ClientProperties client;
  private final Principals principals;
  private final Shape shape;

  /** {@code client} logs in as an admin of the cluster and of the registry. */
  public KafkaSetup(ClientProperties client, Principals principals, Shape shape) {
    this.client = client;
    this.principals = principals;
    this.shape = shape;
  }

  /** What {@link #apply} would change. */
  public Report plan() throws IOException {
    return run(false);
  }

  /** Makes the changes, and says what they were. */
  public Report apply() throws IOException {
    return run(true);
  }

  private Report run(boolean apply) throws IOException {
    RegistryClient registry = new RegistryClient(client);
    Admin admin = Admins.open(client, Duration.ofMinutes(1));
    try {
      SetupPlan plan = new SetupPlan();
      List<TopicPlan> topics = TopicPlan.all(principals, shape.partitions());
      new TopicSetup(admin, plan).plan(topics, shape.replicas());
      for (TopicPlan topic : topics) {
        planSchema(topic, registry, plan);
      }
      if (shape.acls()) {
        Set<String> dropped = new AclSetup(admin, plan).plan(principals);
        new QuotaSetup(admin, plan).plan(principals, dropped);
      }
      if (apply) {
        plan.carryOut();
      }
      return plan.report();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /**
   * Each outside writer has its own subset of an inbound record. Those need not fit one another,
   * only Cordon's reader, and a record that does not fit that becomes a dead letter.
   */
  private static void planSchema(TopicPlan topic, RegistryClient registry, SetupPlan plan)
      throws IOException {
    String subject = Topics.subject(topic.name());
    if (Door.of(topic.name()).isPresent()
        && !registry.level(subject).equals(Optional.of(ANY_SCHEMA))) {
      plan.add(
          List.of("set the compatibility of " + subject + " to " + ANY_SCHEMA),
          () -> registry.setLevel(subject, ANY_SCHEMA));
    }
    Schema schema = topic.schema().orElse(null);
    if (schema != null && registry.lookUp(subject, schema).isEmpty()) {
      plan.add(
          List.of("register " + schema.getName() + " under " + subject),
          () -> registry.register(subject, schema));
    }
  }
}
