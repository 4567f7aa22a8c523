package dev.cordon.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.door.Logins;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.door.Watch;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.KafkaSetup;
import dev.cordon.standalone.broker.EmbeddedBroker;
import dev.cordon.standalone.home.CannotStart;
import dev.cordon.standalone.registry.Accounts;
import dev.cordon.standalone.registry.SchemaRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The embedded broker and registry, with the logins and the set-up that a team's would have. */
public final class LocalKafka implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalKafka.class);

  private final Path home;
  private final LocalLogins logins;
  private final EmbeddedBroker broker;
  private final SchemaRegistry registry;
  private volatile Principals inForce = Principals.NONE.local(List.of());
  private @Nullable Watch watch;

  /** Returns once both answer. Port 0 is any free port. */
  public LocalKafka(Path home, int brokerPort, int registryPort) throws IOException {
    this.home = home;
    try {
      logins = LocalLogins.create(home);
    } catch (IOException e) {
      throw new CannotStart("cannot use the key of Kafka's passwords: " + e.getMessage(), e);
    }
    broker = EmbeddedBroker.start(home, brokerPort);
    try {
      registry =
          SchemaRegistry.start(
              new ClientProperties(logins.broker(Logins.STANDALONE, broker.address())),
              registryPort,
              new Accounts(logins::accepts, Logins.STANDALONE, () -> inForce));
    } catch (IOException | RuntimeException e) {
      broker.close();
      throw e;
    }
  }

  /**
   * Sets up topics, schemas and ACLs for these nodes and for all that {@code config.yaml} names,
   * and again whenever that changes. A file that cannot be read at the start names nobody.
   */
  public void setUp(Collection<String> nodes, int partitions) throws IOException {
    Principals first = Principals.NONE;
    try {
      first = Principals.read(new ConfigFile(home));
    } catch (InputError | IOException e) {
      LOG.warn("Kafka has no named principals until this is mended: {}", e.getMessage());
    }
    apply(first.local(nodes), partitions);
    watch =
        new Watch(
            "set up Kafka",
            () -> {
              Principals wanted = Principals.read(new ConfigFile(home)).local(nodes);
              if (!wanted.equals(inForce)) {
                apply(wanted, partitions);
              }
            });
  }

  public String brokers() {
    return broker.address();
  }

  public String registry() {
    return registry.url();
  }

  /** Writes a login's client properties to a private file in the home, and returns it. */
  public Path configFor(String login) throws IOException {
    Path file = configFile(home, login);
    Disk.write(file, client(login).text().getBytes(UTF_8));
    return file;
  }

  static Path configFile(Path home, String login) {
    return home.resolve(login + ".properties");
  }

  @Override
  public void close() {
    if (watch != null) {
      watch.close();
    }
    try {
      registry.close();
    } finally {
      broker.close();
    }
  }

  private void apply(Principals principals, int partitions) throws IOException {
    KafkaSetup.Shape shape = new KafkaSetup.Shape(partitions, OptionalInt.of(1), true);
    new KafkaSetup(client(Logins.STANDALONE), principals, shape).apply();
    inForce = principals;
  }

  private ClientProperties client(String login) {
    return new ClientProperties(logins.client(login, brokers(), registry()));
  }
}
