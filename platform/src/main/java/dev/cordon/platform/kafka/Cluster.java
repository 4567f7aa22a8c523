package dev.cordon.platform.kafka;

import java.util.Set;

/**
 * How a process reaches Kafka, and what it is there.
 *
 * @param login Cordon's name for the process's login, which its consumer groups start with
 * @param process the process's lasting name among those that have this login
 * @param partitions how many partitions the run log and the output have
 * @param nodes the nodes that the process is part of, or hears from
 */
public record Cluster(
    String brokers,
    String schemaRegistry,
    String login,
    String process,
    int partitions,
    Set<String> nodes) {
  /** The process's lasting name in consumer groups. */
  String member() {
    return login + "-" + process;
  }
}
