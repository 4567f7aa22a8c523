package dev.cordon.system.faults;

import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.kafka.RegistryClient;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.system.cluster.Team;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the run log from the brokers, with nothing of Cordon's in between. */
final class RawLog {
  private final Map<String, Object> client;
  private final Codec codec;

  RawLog(Team team) throws IOException {
    client = team.superuser();
    client.put("fetch.max.wait.ms", "10");
    codec = new Codec(new RegistryClient(team.site().client("setup")));
  }

  /** Each run's records, in order. */
  Map<String, List<RunEvent>> read() throws IOException {
    Map<String, List<RunEvent>> runs = new TreeMap<>();
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(client, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(Topics.RUNS).stream()
              .map(partition -> new TopicPartition(Topics.RUNS, partition.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
          RunEvent event = codec.decode(record.value(), RunEvent.class);
          runs.computeIfAbsent(event.getRun(), unused -> new ArrayList<>()).add(event);
        }
      }
    }
    return runs;
  }
}
