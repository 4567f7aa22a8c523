package dev.cordon.standalone;

import dev.cordon.standalone.home.CannotStart;
import dev.cordon.standalone.home.Home;
import dev.cordon.standalone.home.Ports;
import dev.cordon.standalone.home.ServerLog;
import java.io.Closeable;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the parts, and on SIGTERM or a failed start stops them in reverse. */
public final class Standalone {
  private static final Logger LOG = LoggerFactory.getLogger(Standalone.class);

  private static final long LEAST_SPACE = 4 << 20;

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
    if (Files.isDirectory(folder) && folder.toFile().getUsableSpace() < LEAST_SPACE) {
      throw new CannotStart(
          "the disk that holds "
              + folder
              + " is full; free some space and start again. Nothing that was acknowledged is lost");
    }
    Home home = keep(Home.open(folder));
    ServerLog.start(home.folder().resolve("logs"), System.getProperty("cordon.log", "WARN"));
    Ports ports = wanted.available();
    StartingKafka starting = keep(new StartingKafka(home.folder(), ports));
    keep(AllServices.start(home.folder(), starting, ports));
    LocalKafka kafka = starting.await();
    String url = "http://" + Ports.LOOPBACK + ":" + ports.http();
    keep(home::withdraw);
    home.announce(url, kafka.brokers(), kafka.registry());
    LOG.info("Ready at {}, with Kafka at {}", url, kafka.brokers());
    holdJarsOpen();
  }

  /**
   * An upgrade may replace the jars beneath a running server. Classes are read through files that
   * are open already, and resources through a cache of their own, which this fills.
   */
  private static void holdJarsOpen() {
    try {
      for (URL manifest : Collections.list(ClassLoader.getSystemResources(JarFile.MANIFEST_NAME))) {
        if (manifest.openConnection() instanceof JarURLConnection jar) {
          jar.getJarFile();
        }
      }
    } catch (IOException e) {
      LOG.warn("The installation has changed beneath the server; start it again", e);
    }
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
