import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskStatus;
import dev.cordon.schemas.kafka.AvroDeserializer;
import dev.cordon.schemas.kafka.AvroSerializer;
import dev.cordon.schemas.kafka.RemoteRegistry;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Publishes a task as a producer, and replays its run as an auditor. It needs the cordon-schemas jar
 * and that jar's dependencies, and the files that {@code cordon kafka-config ROLE --format java}
 * prints.
 */
public final class PublishAndReplay {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Set<RunState> AT_WORK =
      EnumSet.of(RunState.queued, RunState.preparing, RunState.running, RunState.capturing);

  private PublishAndReplay() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments.length != 3) {
      System.err.println("usage: PublishAndReplay PRODUCER.properties AUDITOR.properties COMMAND");
      System.exit(2);
    }
    Task task = Task.newBuilder().setCommands(List.of(arguments[2])).build();
    TaskStatus status = publish(load(arguments[0]), task);
    if (status.getRun().isEmpty()) {
      System.err.println("refused: " + status.getFailure().orElseThrow().getMessage());
      System.exit(1);
    }
    Run run = replay(load(arguments[1]), status.getRun().get());
    System.out.println("run " + run.id() + " is " + run.state());
  }

  /** Sends a task, and waits until it is refused, in review or over. */
  private static TaskStatus publish(Properties client, Task task)
      throws IOException, ExecutionException, InterruptedException {
    String key = UUID.randomUUID().toString(); // Each status comes back under the task's key.
    try (KafkaProducer<String, Task> tasks =
            new KafkaProducer<>(
                client, new StringSerializer(), new AvroSerializer<>(new RemoteRegistry(client)));
        KafkaConsumer<String, TaskStatus> statuses =
            reader(client, Topics.TASK_STATUS, TaskStatus.class)) {
      statuses.endOffsets(statuses.assignment()).forEach(statuses::seek);
      tasks.send(new ProducerRecord<>(Topics.TASKS, key, task)).get();
      Instant deadline = Instant.now().plus(PATIENCE);
      while (Instant.now().isBefore(deadline)) {
        for (ConsumerRecord<String, TaskStatus> record : statuses.poll(POLL)) {
          if (key.equals(record.key()) && !AT_WORK.contains(record.value().getState())) {
            return record.value();
          }
        }
      }
      throw new IOException("the task is still at work after " + PATIENCE.toMinutes() + " minutes");
    }
  }

  /** Folds a run's records as the services do. The topic also holds proposals that lost a race. */
  private static Run replay(Properties client, String id) throws IOException {
    Optional<Run> run = Optional.empty();
    try (KafkaConsumer<String, RunEvent> log = reader(client, Topics.RUNS, RunEvent.class)) {
      log.seekToBeginning(log.assignment());
      Map<TopicPartition, Long> ends = log.endOffsets(log.assignment());
      while (ends.keySet().stream().anyMatch(each -> log.position(each) < ends.get(each))) {
        for (ConsumerRecord<String, RunEvent> record : log.poll(POLL)) {
          if (!id.equals(record.key())) {
            continue;
          }
          if (record.value() == null) {
            throw new IOException("run " + id + " has a kind of event that is newer than this jar");
          }
          if (Fold.apply(run, record.value()) instanceof Outcome.Accepted accepted) {
            run = Optional.of(accepted.run());
            System.out.println(accepted.run().events() + " " + Events.type(record.value()));
          }
        }
      }
    }
    return run.orElseThrow(() -> new IOException("the log holds no run " + id));
  }

  /** A consumer of all of a topic's partitions, in no group. */
  private static <T extends SpecificRecord> KafkaConsumer<String, T> reader(
      Properties client, String topic, Class<T> type) throws IOException {
    KafkaConsumer<String, T> consumer =
        new KafkaConsumer<>(
            client,
            new StringDeserializer(),
            new AvroDeserializer<>(new RemoteRegistry(client), type));
    consumer.assign(
        consumer.partitionsFor(topic).stream()
            .map(partition -> new TopicPartition(topic, partition.partition()))
            .toList());
    return consumer;
  }

  private static Properties load(String file) throws IOException {
    Properties properties = new Properties();
    try (Reader reader = Files.newBufferedReader(Path.of(file), UTF_8)) {
      properties.load(reader);
    }
    return properties;
  }
}
