package dev.cordon.standalone.broker;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.door.LocalLogins;
import dev.cordon.standalone.home.CannotStart;
import dev.cordon.standalone.home.Ports;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.Feature;
import org.apache.kafka.server.common.MetadataVersion;
import org.springframework.util.FileSystemUtils;

/** A one-node Kafka cluster on loopback. What it has acknowledged is on disk. */
public final class EmbeddedBroker implements Closeable {
  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /** Starts on the state in a home, if any, and returns when ready. Port 0 is any. */
  public static EmbeddedBroker start(Path home, int port) throws IOException {
    Path data = home.toAbsolutePath().resolve("kafka");
    if (data.toString().contains(",")) {
      throw new CannotStart("Kafka cannot keep its state in a path with a comma: " + data);
    }
    if (!Files.exists(data.resolve("meta.properties"))) {
      format(data);
    }
    int clientPort;
    int controllerPort;
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket clients = new ServerSocket(port, 1, loopback);
        ServerSocket controller = new ServerSocket(0, 1, loopback)) {
      clientPort = clients.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    KafkaConfig config =
        KafkaConfig.fromProps(
            BrokerSettings.of(data, LocalLogins.create(home), clientPort, controllerPort), false);
    EmbeddedBroker broker =
        new EmbeddedBroker(new KafkaRaftServer(config, Time.SYSTEM), clientPort);
    try {
      broker.server.startup();
    } catch (RuntimeException e) {
      broker.close();
      throw e;
    }
    return broker;
  }

  /** The value for a client's {@code bootstrap.servers}. */
  public String address() {
    return Ports.LOOPBACK + ":" + port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  /** Formats a draft and renames it, so that a crash here leaves no half-made cluster. */
  private static void format(Path folder) throws IOException {
    Path draft = folder.resolveSibling(folder.getFileName() + ".draft");
    FileSystemUtils.deleteRecursively(draft);
    Disk.privateFolder(draft);
    Formatter formatter =
        new Formatter()
            .setPrintStream(
                new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
            .setNodeId(BrokerSettings.NODE)
            .setClusterId(Uuid.randomUuid().toString())
            .setSupportedFeatures(Feature.PRODUCTION_FEATURES)
            .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
            .setControllerListenerName(BrokerSettings.CONTROLLER)
            .setMetadataLogDirectory(draft.toString())
            .addDirectory(draft.toString());
    try {
      formatter.run();
    } catch (Exception e) {
      throw new IOException("cannot format " + draft + " for Kafka", e);
    }
    try (Stream<Path> written = Files.walk(draft)) {
      for (Path each : written.toList()) {
        Disk.sync(each);
      }
    }
    Disk.publish(draft, folder);
  }
}
