package dev.cordon.platform.door;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.limit.Rate;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads every topic of a door, and gives each record its topic's identity. {@code config.yaml} is
 * read for each record, so a principal that is taken out of it has no identity from then on.
 */
public final class Doorway implements Worker {
  /** For each topic. Records past it wait on their topic, and hold up no other. */
  static final int RECORDS_A_MINUTE = 6000;

  /** Takes a record, or throws {@link Unreadable} for a bad one. */
  @FunctionalInterface
  public interface Listener {
    void receive(Received received, Caller caller) throws IOException, InterruptedException;
  }

  private final Door door;
  private final String group;
  private final Bus bus;
  private final Inbox inbox;
  private final ConfigFile config;
  private final Listener listener;
  private final Rate rate = new Rate(RECORDS_A_MINUTE);
  private final Set<String> open = new HashSet<>();
  private @Nullable Watch watch;

  /** {@code group} reads the shared topic. A principal's has a group with its key after that. */
  public Doorway(
      Door door, String group, Bus bus, Inbox inbox, ConfigFile config, Listener listener) {
    this.door = door;
    this.group = group;
    this.bus = bus;
    this.inbox = inbox;
    this.config = config;
    this.listener = listener;
  }

  /** An identity in one line, with all that the review gate asks about. */
  static String describe(Caller caller) {
    return caller.name()
        + (caller.groups().isEmpty() ? "" : " (" + String.join(" ", caller.groups()) + ")");
  }

  @Override
  public void start() {
    open(door.sharedTopic());
    watch = new Watch("read every principal's " + door, this::openNewTopics);
  }

  @Override
  public void close() {
    if (watch != null) {
      watch.close();
    }
  }

  private void openNewTopics() throws IOException {
    List<String> troubles = new ArrayList<>();
    for (String topic : Principals.read(config).topics(door).keySet()) {
      try {
        if (!open.contains(topic)) {
          bus.ends(topic); // Fails until set-up has made the topic, and let this service read it.
          open(topic);
        }
      } catch (IOException e) {
        troubles.add(String.valueOf(e.getMessage()));
      }
    }
    if (!troubles.isEmpty()) {
      throw new IOException(troubles.get(0));
    }
  }

  private void open(String topic) {
    bus.share(topic, group + topic.substring(door.sharedTopic().length()), this::receive);
    open.add(topic);
  }

  private void receive(Received received) throws IOException, InterruptedException {
    String topic = received.letter().topic();
    for (Optional<Duration> wait = rate.take(topic); wait.isPresent(); wait = rate.take(topic)) {
      Thread.sleep(wait.get().toMillis());
    }
    Optional<Caller> caller = Principals.read(config).identity(topic);
    try {
      listener.receive(
          received,
          caller.orElseThrow(() -> new Unreadable("config.yaml names no principal for " + topic)));
    } catch (Unreadable e) {
      inbox.bury(received, e, caller.map(Doorway::describe));
    }
  }
}
