package dev.cordon.system.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Keeps the test processes from running two clusters at once. Each is a dozen JVMs or more, and on
 * two cores they starve each other until their brokers time out.
 */
public final class OneCluster {
  private OneCluster() {}

  /** Waits for the other cluster to end. Closing the result lets the next one start. */
  public static AutoCloseable awaitTurn() throws IOException {
    FileChannel file = FileChannel.open(Path.of("target/cluster.lock"), CREATE, WRITE);
    file.lock();
    return file;
  }
}
