package dev.cordon.system.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Events;
import dev.cordon.standalone.LocalKafka;
import dev.cordon.system.bench.Rig;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;

/**
 * Records one real run, fills a broker with copies of it, and times the command line's replay of
 * them all against kcat's reading of them. Each time is a whole process, from its start to its end.
 */
public final class ReplayBenchmark {
  private static final int COMMANDS = 20;
  private static final int RUNS_AT_ONCE = 200;

  private ReplayBenchmark() {}

  public static void run(Rig rig) throws Exception {
    Path folder = rig.folder("replay");
    List<RunEvent> model = record(folder);
    try (LocalKafka local = new LocalKafka(folder, 0, 0)) {
      local.setUp(List.of(), 4);
      PlainKafka kafka = PlainKafka.of(folder, local.brokers(), local.registry());
      int runs = (rig.argument(0, 1_000_000) + model.size() - 1) / model.size();
      long bytes = fill(kafka, model, runs);
      System.out.printf("%,d events of %,d runs, %,d MB%n", runs * model.size(), runs, bytes >> 20);
      measure(folder, kafka, runs, model.size(), rig.argument(1, 5));
    }
  }

  private static List<RunEvent> record(Path folder) throws IOException {
    try (Server server = new Server(folder.resolve("home"))) {
      Api api = server.api();
      String id =
          api.submit(
              Tasks.of(
                  "repo",
                  Repo.withGreeting(folder.resolve("repo")),
                  "agent",
                  "external",
                  "checks",
                  "test -s greeting.txt"));
      api.await(id, "running");
      for (int i = 0; i < COMMANDS; i++) {
        api.exec(id, "grep -c hello greeting.txt && echo line " + i + " >> notes.txt");
      }
      api.exec(id, "whoami");
      api.finish(id);
      api.approveNext(id);
      api.awaitClosed(id, "delivered");
      return server.kafka().read(Topics.RUNS, id, RunEvent.class);
    }
  }

  /** The runs of a wave are open together, with their events interleaved. */
  private static long fill(PlainKafka kafka, List<RunEvent> model, int runs) throws Exception {
    Map<String, Object> settings = kafka.client();
    settings.putAll(Map.of("batch.size", 1 << 18, "linger.ms", 100));
    int schema = kafka.register(Topics.RUNS, RunEvent.getClassSchema());
    String original = model.get(0).getRun();
    long bytes = 0;
    try (KafkaProducer<String, byte[]> producer =
        new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
      for (int first = 0; first < runs; first += RUNS_AT_ONCE) {
        for (RunEvent event : model) {
          // A run's id is also part of its approvals' ids, so copies get one of the same length.
          String avro = new String(AvroBytes.encode(event), StandardCharsets.ISO_8859_1);
          for (int run = first; run < Math.min(runs, first + RUNS_AT_ONCE); run++) {
            String id = "0".repeat(original.length() - String.valueOf(run).length()) + run;
            byte[] value =
                Frame.wrap(
                    schema, avro.replace(original, id).getBytes(StandardCharsets.ISO_8859_1));
            ProducerRecord<String, byte[]> record = new ProducerRecord<>(Topics.RUNS, id, value);
            record.headers().add(Topics.TYPE_HEADER, Events.type(event).getBytes(UTF_8));
            var unused = producer.send(record); // The replay's count shows that all arrived.
            bytes += value.length;
          }
        }
      }
    }
    return bytes;
  }

  private static void measure(Path folder, PlainKafka kafka, int runs, int events, int rounds)
      throws Exception {
    Path config = kafka.as("auditor").configIn(folder);
    Path forKcat =
        Files.write(
            folder.resolve("auditor.conf"),
            List.of(
                "bootstrap.servers=" + kafka.brokers(),
                "security.protocol=SASL_PLAINTEXT",
                "sasl.mechanism=PLAIN",
                "sasl.username=auditor",
                "sasl.password=" + kafka.logins().password("auditor")));
    List<String> kcat =
        List.of(
            "kcat",
            "-C",
            "-F",
            forKcat.toString(),
            "-t",
            Topics.RUNS,
            "-o",
            "beginning",
            "-e",
            "-q");
    // By default kcat pauses for a second whenever 100,000 records wait, and at each partition's
    // end.
    List<String> tuned = new ArrayList<>(kcat);
    tuned.addAll(
        List.of(
            "-X",
            "queued.min.messages=10000000",
            "-X",
            "queued.max.messages.kbytes=2000000",
            "-X",
            "fetch.wait.max.ms=10"));
    List<String> replay =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-Xmn192m", // As the launcher has it.
            "-Xmx512m",
            "-jar",
            Checkout.CLI_JAR.toString(),
            "audit",
            "replay",
            "--kafka-config",
            config.toString(),
            "--json");
    Path answer = folder.resolve("answer.json");
    double[][] seconds = new double[3][rounds];
    time(tuned, Redirect.DISCARD); // Warms the broker.
    for (int round = 0; round < rounds; round++) {
      seconds[0][round] = time(kcat, Redirect.DISCARD);
      seconds[1][round] = time(tuned, Redirect.DISCARD);
      seconds[2][round] = time(replay, Redirect.to(answer.toFile()));
      JsonNode replayed = Json.MAPPER.readTree(answer);
      assertThat(replayed.get("records").asInt()).isEqualTo(runs * events);
      assertThat(replayed.get("items"))
          .hasSize(runs)
          .allMatch(
              run ->
                  run.get("closed").asBoolean() && run.get("state").asString().equals("delivered"));
    }
    List<String> names = List.of("kcat", "kcat, tuned", "audit replay");
    Arrays.stream(seconds).forEach(Arrays::sort);
    for (int at = 0; at < names.size(); at++) {
      double[] times = seconds[at];
      System.out.printf(
          "%-13s median %.2f s (%.2f to %.2f); the replay takes %.1f times that%n",
          names.get(at),
          times[rounds / 2],
          times[0],
          times[rounds - 1],
          seconds[2][rounds / 2] / times[rounds / 2]);
    }
  }

  private static double time(List<String> command, Redirect output)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    int exit =
        new ProcessBuilder(command)
            .redirectOutput(output)
            .redirectError(Redirect.INHERIT)
            .start()
            .waitFor();
    assertThat(exit).as("%s", command).isZero();
    return (System.nanoTime() - start) / 1e9;
  }
}
