package dev.cordon.system.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.Frame;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.kafka.AvroDeserializer;
import dev.cordon.schemas.kafka.AvroSerializer;
import dev.cordon.schemas.kafka.RemoteRegistry;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.PlainKafka;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The schemas jar, as a producer and an auditor use it. */
@ExtendWith(SharedServer.class)
class JavaClientIT {
  private static final Path BUILT = Checkout.ROOT.resolve("schemas/target");

  @TempDir Path folder;

  @Test
  void theExampleNeedsOnlyTheJarAndItsDependencies(Server server) throws IOException {
    List<String> classPath = new ArrayList<>(List.of(BUILT + "/lib/*"));
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(BUILT, "cordon-schemas-*[0-9].jar")) {
      jars.forEach(jar -> classPath.add(jar.toString()));
    }
    assertThat(BUILT.resolve("lib")).isDirectoryNotContaining("glob:**/{cordon,spring}-*");
    List<String> command =
        Checkout.java(
            "-Dslf4j.internal.verbosity=ERROR",
            "-cp",
            String.join(":", classPath),
            Checkout.ROOT.resolve("examples/java/PublishAndReplay.java").toString(),
            login(server, "producer"),
            login(server, "auditor"),
            "echo hello > hello.txt");

    List<String> lines = Programs.run(folder, command.toArray(String[]::new)).lines().toList();

    String last = lines.get(lines.size() - 1);
    assertThat(last).matches("run \\S+ is in_review");
    String run = last.split(" ", -1)[1];
    assertThat(lines.subList(0, lines.size() - 1))
        .isEqualTo(
            server.api().events(run).stream()
                .map(event -> event.get("seq") + " " + event.get("type").asString())
                .toList());
    assertThat(server.api().get("/v1/evidence/" + run + "/patch").text()).contains("+hello");
    server.api().cancel(run);
  }

  @Test
  void aKindThatIsNewerThanTheJarReadsAsNull(Server server) throws IOException {
    Schema newer =
        new Schema.Parser()
            .parse(RunEvent.getClassSchema().toString().replace("\"RunExpired\"", "\"Novelty\""));
    RemoteRegistry registry = registry(server.kafka());
    byte[] value = Frame.wrap(registry.register("newer-value", newer), new byte[0]);
    AvroDeserializer<RunEvent> reader = new AvroDeserializer<>(registry, RunEvent.class);

    assertThat(reader.deserialize(Topics.RUNS, kind("Novelty"), value)).isNull();
    assertThatThrownBy(() -> reader.deserialize(Topics.RUNS, kind("RunClosed"), value))
        .hasMessageContaining("EOF");
  }

  @Test
  void aWriterAddsItsSchemaOnlyWhereItMay(Server server) throws IOException {
    Task task = Task.newBuilder().setAgent("external").build();
    RemoteRegistry asAdmin = registry(server.kafka());
    byte[] value = new AvroSerializer<Task>(asAdmin).serialize("elsewhere", task);
    assertThat(new AvroDeserializer<>(asAdmin, Task.class).deserialize("elsewhere", value))
        .isEqualTo(task);

    AvroSerializer<Task> producer = new AvroSerializer<>(registry(server.kafka().as("producer")));
    assertThatThrownBy(() -> producer.serialize("closed", task))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("HTTP 403");
  }

  private String login(Server server, String role) throws IOException {
    Cli cli = new Cli(Map.of("CORDON_HOME", server.home().toString()));
    return Files.writeString(folder.resolve(role), cli.ok("kafka-config", role, "--format", "java"))
        .toString();
  }

  private static RemoteRegistry registry(PlainKafka kafka) throws IOException {
    return new RemoteRegistry(
        kafka.logins().client(kafka.login(), kafka.brokers(), kafka.registry()));
  }

  private static Headers kind(String name) {
    return new RecordHeaders().add(Topics.TYPE_HEADER, name.getBytes(UTF_8));
  }
}
