package dev.cordon.platform.door;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalNotice;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.FleetRecord;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.avro.IdentityEvent;
import dev.cordon.schemas.avro.IndexRecord;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.PolicyBinding;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.ServiceRecord;
import dev.cordon.schemas.avro.StoredPolicy;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * A topic as it should be.
 *
 * @param required the settings that Cordon's promises rest on, which set-up puts right
 * @param initial the settings that it is made with, and that an operator may change
 * @param schema what this build writes to it
 */
public record TopicPlan(
    String name,
    int partitions,
    Map<String, String> required,
    Map<String, String> initial,
    Optional<Schema> schema) {
  /** The most that a broker takes in one batch from an outsider or a node, once uncompressed. */
  public static final int MAX_INBOUND_BYTES = 1 << 20;

  /** Room for the largest record that an inbound topic takes, with our headers added. */
  public static final int MAX_DEAD_LETTER_BYTES = 16 << 20;

  /** Each of the three would otherwise be the broker's default, and could drop records. */
  private static final Map<String, String> FOR_EVER =
      Map.of("retention.ms", "-1", "retention.bytes", "-1", "cleanup.policy", "delete");

  private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

  /**
   * The broker unpacks a batch before it measures it, so a small one cannot swell in our memory.
   * And a record has the broker's time, not one that its writer chose.
   */
  private static final Map<String, String> UNTRUSTED =
      Map.of(
          "max.message.bytes", String.valueOf(MAX_INBOUND_BYTES),
          "compression.type", "uncompressed",
          "message.timestamp.type", "LogAppendTime",
          "cleanup.policy", "delete");

  private static final Map<String, String> A_MONTH =
      Map.of("retention.ms", String.valueOf(Duration.ofDays(30).toMillis()));

  /** Only closed segments are compacted, and every node adds a record each second. */
  private static final Map<String, String> SHORT_SEGMENTS =
      Map.of("segment.bytes", "1048576", "segment.ms", "600000");

  /** Every topic, for a run log of so many partitions. */
  public static List<TopicPlan> all(Principals principals, int partitions) {
    List<TopicPlan> topics = new ArrayList<>();
    topics.add(kept(Topics.RUNS, partitions, FOR_EVER, RunEvent.getClassSchema()));
    topics.add(kept(Topics.OUTPUT, partitions, FOR_EVER, RunOutput.getClassSchema()));
    topics.add(kept(Topics.EVIDENCE_INDEX, 1, FOR_EVER, IndexRecord.getClassSchema()));
    topics.add(kept(Topics.FOLLOW_UPS, 1, FOR_EVER, FollowUp.getClassSchema()));
    topics.add(kept(Topics.CLOSED_RUNS, 1, COMPACTED, ClosedRun.getClassSchema()));
    topics.add(kept(Topics.POLICIES, 1, COMPACTED, StoredPolicy.getClassSchema()));
    topics.add(kept(Topics.BINDINGS, 1, COMPACTED, PolicyBinding.getClassSchema()));
    topics.add(kept(Topics.IDENTITIES, 1, COMPACTED, IdentityEvent.getClassSchema()));
    topics.add(
        new TopicPlan(
            Topics.FLEET, 1, COMPACTED, SHORT_SEGMENTS, Optional.of(FleetRecord.getClassSchema())));
    topics.add(kept(Topics.SERVICE_STATE, 1, COMPACTED, ServiceRecord.getClassSchema()));
    topics.add(
        new TopicPlan(
            Topics.DEAD_LETTERS,
            1,
            Map.of("max.message.bytes", "" + MAX_DEAD_LETTER_BYTES, "cleanup.policy", "delete"),
            Map.of("retention.ms", "-1"),
            Optional.empty()));
    topics.add(passing(Topics.TASK_STATUS, 1, Map.of(), TaskStatus.getClassSchema()));
    topics.add(passing(Topics.APPROVAL_REQUESTS, 1, Map.of(), ApprovalNotice.getClassSchema()));
    for (String topic : principals.topics(Door.tasks).keySet()) {
      topics.add(passing(topic, 1, UNTRUSTED, Task.getClassSchema()));
    }
    for (String topic : principals.topics(Door.decisions).keySet()) {
      topics.add(passing(topic, 1, UNTRUSTED, ApprovalAnswer.getClassSchema()));
    }
    for (String node : principals.nodes()) {
      topics.add(passing(Topics.node(node), partitions, UNTRUSTED, NodeReport.getClassSchema()));
    }
    return topics;
  }

  /** The required settings, and those that keep what was acknowledged among so many replicas. */
  public Map<String, String> requiredWith(int replicas) {
    Map<String, String> all = new HashMap<>(required);
    all.put("unclean.leader.election.enable", "false");
    if (replicas >= 3) {
      all.put("min.insync.replicas", String.valueOf(replicas / 2 + 1));
    }
    return all;
  }

  private static TopicPlan kept(
      String name, int partitions, Map<String, String> required, Schema schema) {
    return new TopicPlan(name, partitions, required, Map.of(), Optional.of(schema));
  }

  private static TopicPlan passing(
      String name, int partitions, Map<String, String> required, Schema schema) {
    return new TopicPlan(name, partitions, required, A_MONTH, Optional.of(schema));
  }
}
