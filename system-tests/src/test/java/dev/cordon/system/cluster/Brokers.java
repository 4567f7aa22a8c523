package dev.cordon.system.cluster;

import static java.util.stream.Collectors.joining;

import dev.cordon.system.harness.Checkout;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.Feature;
import org.apache.kafka.server.common.MetadataVersion;

/** Three stock Kafka brokers that are also the quorum. Clients need SASL over TLS, and an ACL. */
public final class Brokers implements AutoCloseable {
  /** The login that may do everything. */
  static final String SUPERUSER = "cordon-setup";

  private static final int COUNT = 3;

  private final List<Integer> clientPorts = ports();
  private final List<Integer> peerPorts = ports();
  private final List<Integer> controllerPorts = ports();
  private final List<Daemon> daemons = new ArrayList<>();

  public String addresses() {
    return clientPorts.stream().map(port -> "127.0.0.1:" + port).collect(joining(","));
  }

  public List<Daemon> daemons() {
    return daemons;
  }

  /** Starts them, and does not wait. */
  void start(Path folder, String keyAndChain, Map<String, String> passwords) throws Exception {
    Path key = Files.writeString(Files.createDirectories(folder).resolve("tls.pem"), keyAndChain);
    String cluster = Uuid.randomUuid().toString();
    String peers = UUID.randomUUID().toString();
    for (int id = 0; id < COUNT; id++) {
      Path data = Files.createDirectories(folder.resolve("data-" + id));
      format(data, cluster, id);
      Path settings = write(folder.resolve(id + ".properties"), id, data, key, peers, passwords);
      int port = clientPorts.get(id);
      daemons.add(
          new Daemon(
              "broker-" + id,
              Checkout.server("kafka.Kafka", settings.toString()),
              Map.of("JAVA_TOOL_OPTIONS", "-Dlogback.configurationFile=" + quiet(folder)),
              () -> Port.isOpen(port)));
    }
  }

  @Override
  public void close() {
    daemons.forEach(Daemon::close);
  }

  private Path write(
      Path file, int id, Path data, Path key, String peers, Map<String, String> passwords)
      throws IOException {
    String module = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
    String ofPeers =
        module + "username=\"broker\" password=\"%s\" user_broker=\"%s\";".formatted(peers, peers);
    String ofClients =
        passwords.entrySet().stream()
            .map(login -> "user_%s=\"%s\"".formatted(login.getKey(), login.getValue()))
            .collect(joining(" ", module, ";"));
    String voters =
        IntStream.range(0, COUNT)
            .mapToObj(each -> each + "@127.0.0.1:" + controllerPorts.get(each))
            .collect(joining(","));
    return Files.writeString(
        file,
        """
        process.roles=broker,controller
        node.id=%d
        log.dirs=%s
        listeners=CLIENTS://127.0.0.1:%d,PEERS://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d
        controller.quorum.voters=%s
        listener.security.protocol.map=CLIENTS:SASL_SSL,PEERS:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
        inter.broker.listener.name=PEERS
        controller.listener.names=CONTROLLER
        ssl.keystore.type=PEM
        ssl.keystore.location=%s
        sasl.enabled.mechanisms=PLAIN
        sasl.mechanism.inter.broker.protocol=PLAIN
        sasl.mechanism.controller.protocol=PLAIN
        listener.name.clients.plain.sasl.jaas.config=%s
        listener.name.peers.plain.sasl.jaas.config=%s
        listener.name.controller.plain.sasl.jaas.config=%s
        authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
        super.users=User:broker;User:%s
        auto.create.topics.enable=false
        default.replication.factor=3
        min.insync.replicas=2
        offsets.topic.num.partitions=2
        # Small, and quick to notice a death.
        num.network.threads=1
        num.io.threads=3
        log.cleaner.dedupe.buffer.size=4194304
        log.index.size.max.bytes=1048576
        metric.reporters=
        group.initial.rebalance.delay.ms=0
        broker.session.timeout.ms=5000
        broker.heartbeat.interval.ms=1000
        controller.quorum.fetch.timeout.ms=4000
        """
            .formatted(
                id,
                data,
                clientPorts.get(id),
                peerPorts.get(id),
                controllerPorts.get(id),
                voters,
                key,
                ofClients,
                ofPeers,
                ofPeers,
                SUPERUSER));
  }

  private static Path quiet(Path folder) throws IOException {
    Path file = folder.resolve("logback.xml");
    return Files.exists(file)
        ? file
        : Files.writeString(
            file,
            """
            <configuration>
              <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>%d{HH:mm:ss.SSS} %level %logger{0} %msg%n%ex{3}</pattern></encoder>
              </appender>
              <root level="WARN"><appender-ref ref="out"/></root>
            </configuration>
            """);
  }

  private static void format(Path data, String cluster, int id) throws Exception {
    new Formatter()
        .setPrintStream(
            new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
        .setNodeId(id)
        .setClusterId(cluster)
        .setSupportedFeatures(Feature.PRODUCTION_FEATURES)
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(data.toString())
        .addDirectory(data.toString())
        .run();
  }

  private static List<Integer> ports() {
    return IntStream.range(0, COUNT).mapToObj(unused -> Port.free()).toList();
  }
}
