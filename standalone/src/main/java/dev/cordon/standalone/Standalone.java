package dev.cordon.standalone;

import dev.cordon.standalone.broker.EmbeddedBroker;
import dev.cordon.standalone.home.CannotStart;
import dev.cordon.standalone.home.Home;
import dev.cordon.standalone.home.Ports;
import dev.cordon.standalone.home.ServerLog;
import dev.cordon.standalone.registry.SchemaRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the parts in order, and on SIGTERM or a failed start stops them in reverse. */
public final class Standalone {
  private static final Logger LOG = LoggerFactory.getLogger(Standalone.class);

  private final Deque<Closeable> started = new ArrayDeque<>();
  private volatile boolean stopping;

  private Standalone() {}

  /** Exits with 2 for a cause that the user can mend, and 1 for any other. */
  public static void main(String[] arguments) {
    Standalone server = new Standalone();
    Runtime.getRuntime().addShutdownHook(new Thread(server::stop, "stop"));
    try {
      server.start(homeFolder(), Ports.parse(List.of(arguments)));
    } catch (CannotStart e) {
      System.err.println(e.getMessage());
      System.exit(2);
    } catch (IOException | RuntimeException | LinkageError e) {
      if (!server.stopping) {
        LOG.error("The server could not start", e);
        System.err.println("the server could not start: " + rootCause(e));
        System.exit(1);
      }
    }
  }

  /** {@code $CORDON_HOME}, or {@code ~/.cordon}. */
  static Path homeFolder() {
    String named = System.getenv("CORDON_HOME");
    if (named != null && !named.isEmpty()) {
      return Path.of(named).toAbsolutePath();
    }
    return Path.of(
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
        ".cordon");
  }

  private synchronized void start(Path folder, Ports wanted) throws IOException {
    Home home = keep(Home.open(folder));
    ServerLog.start(home.folder().resolve("logs"), System.getProperty("cordon.log", "WARN"));
    Ports ports = wanted.available();
    EmbeddedBroker broker =
        keep(EmbeddedBroker.start(home.folder().resolve("kafka"), ports.kafka()));
    SchemaRegistry registry = keep(SchemaRegistry.start(broker.address(), ports.registry()));
    keep(AllServices.start(home.folder(), broker.address(), registry.url(), ports.http()));
    String url = "http://" + Ports.LOOPBACK + ":" + ports.http();
    keep(home::withdraw);
    home.announce(url, broker.address(), registry.url());
    LOG.info("Ready at {}, with Kafka at {}", url, broker.address());
  }

  /** A signal during the start lets the part in hand finish starting, and starts no more. */
  private <T extends Closeable> T keep(T part) throws IOException {
    started.push(part);
    if (stopping) {
      throw new IOException("stopped while starting");
    }
    return part;
  }

  private void stop() {
    stopping = true;
    synchronized (this) {
      while (!started.isEmpty()) {
        try {
          started.pop().close();
        } catch (IOException | RuntimeException e) {
          LOG.warn("A part of the server did not stop cleanly", e);
        }
      }
    }
  }

  private static Throwable rootCause(Throwable failure) {
    return failure.getCause() == null ? failure : rootCause(failure.getCause());
  }
}
