package dev.cordon.standalone.broker;

import dev.cordon.platform.door.LocalLogins;
import dev.cordon.platform.door.Logins;
import dev.cordon.standalone.home.Ports;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;

/** Kafka's settings for one small node that is its own controller. */
final class BrokerSettings {
  static final int NODE = 1;
  static final String CONTROLLER = "CONTROLLER";

  private static final String CLIENTS = "CLIENTS";
  private static final int MEGABYTE = 1 << 20;

  private final Properties settings = new Properties();

  private BrokerSettings() {}

  static Properties of(Path folder, LocalLogins logins, int port, int controllerPort) {
    BrokerSettings broker = new BrokerSettings();
    broker.alone(folder, port, controllerPort);
    broker.guarded(folder, logins);
    broker.durable();
    broker.small();
    broker.quick();
    return broker.settings;
  }

  private void alone(Path folder, int port, int controllerPort) {
    String clients = CLIENTS + "://" + Ports.LOOPBACK + ":" + port;
    String controller = Ports.LOOPBACK + ":" + controllerPort;
    set("process.roles", "broker,controller");
    set("node.id", NODE);
    set("log.dirs", folder);
    set("listeners", clients + "," + CONTROLLER + "://" + controller);
    set("advertised.listeners", clients);
    set("controller.listener.names", CONTROLLER);
    set("controller.quorum.voters", NODE + "@" + controller);
    set("offsets.topic.replication.factor", 1);
    set("transaction.state.log.replication.factor", 1);
    set("transaction.state.log.min.isr", 1);
    set("share.coordinator.state.topic.replication.factor", 1);
    set("share.coordinator.state.topic.min.isr", 1);
  }

  /** Any local user can reach loopback, so both listeners need a login, and ACLs hold on both. */
  private void guarded(Path folder, LocalLogins logins) {
    set(
        "listener.security.protocol.map",
        CLIENTS + ":SASL_PLAINTEXT," + CONTROLLER + ":SASL_PLAINTEXT");
    set("inter.broker.listener.name", CLIENTS);
    set("sasl.enabled.mechanisms", "PLAIN");
    set("sasl.mechanism.inter.broker.protocol", "PLAIN");
    set("sasl.mechanism.controller.protocol", "PLAIN");
    for (String listener : List.of(CLIENTS, CONTROLLER)) {
      String prefix = "listener.name." + listener.toLowerCase(Locale.ROOT) + ".plain.";
      set(prefix + "sasl.jaas.config", logins.jaas(Logins.STANDALONE));
      set(prefix + "sasl.server.callback.handler.class", PasswordCheck.class.getName());
    }
    set(PasswordCheck.HOME, Objects.requireNonNull(folder.getParent()));
    set("authorizer.class.name", StandardAuthorizer.class.getName());
    set("super.users", "User:" + Logins.STANDALONE);
  }

  /** With no replica, only the disk keeps a record: it is flushed before it is acknowledged. */
  private void durable() {
    set("log.flush.interval.messages", 1);
    set("log.retention.ms", -1);
    // A group that forgot its place would read its topic again from the start.
    set("offsets.retention.minutes", Integer.MAX_VALUE);
    set("auto.create.topics.enable", false);
  }

  private void small() {
    set("num.network.threads", 2);
    set("num.io.threads", 4);
    set("background.threads", 2);
    set("group.coordinator.threads", 1);
    set("offsets.topic.num.partitions", 1);
    set("transaction.state.log.num.partitions", 1);
    set("share.coordinator.state.topic.num.partitions", 1);
    set("log.cleaner.dedupe.buffer.size", 4 * MEGABYTE);
    set("log.index.size.max.bytes", MEGABYTE);
    set("offsets.load.buffer.size", MEGABYTE);
    set("socket.request.max.bytes", 16 * MEGABYTE);
    set("metric.reporters", "");
  }

  private void quick() {
    set("group.initial.rebalance.delay.ms", 0);
    set("group.min.session.timeout.ms", 1000);
    set("group.coordinator.append.linger.ms", 0);
    // After a crash the last segment of each partition is read again, so segments are short.
    set("log.segment.bytes", 64 * MEGABYTE);
    set("offsets.topic.segment.bytes", 8 * MEGABYTE);
    // After a crash the broker is let back in only when its old session has lapsed.
    set("broker.session.timeout.ms", 2000);
    set("broker.heartbeat.interval.ms", 100);
    // No follower needs to see that the controller is alive, so an idle one writes nothing.
    set("metadata.max.idle.interval.ms", 0);
    set("controller.quorum.append.linger.ms", 1);
  }

  private void set(String name, Object value) {
    settings.setProperty(name, value.toString());
  }
}
