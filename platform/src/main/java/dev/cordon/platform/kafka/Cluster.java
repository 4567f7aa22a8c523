package dev.cordon.platform.kafka;

import java.util.Set;

/**
 * How a process reaches Kafka, and the topics that it expects there.
 *
 * @param member the process's lasting name in consumer groups
 * @param partitions how many partitions the run log and the output have
 * @param nodes the nodes whose topics must exist
 */
public record Cluster(
    String brokers, String schemaRegistry, String member, int partitions, Set<String> nodes) {}
