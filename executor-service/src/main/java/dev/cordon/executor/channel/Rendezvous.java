package dev.cordon.executor.channel;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A socket that takes one connection, the guest's. It is closed before any command runs, so what a
 * command finds at its path leads nowhere.
 */
public final class Rendezvous implements Closeable {
  private static final int MAX_ADDRESS = 100;
  private static final int POLL_MILLIS = 200;

  private final ServerSocketChannel server;

  /** Anyone who can reach the path may connect, so its folder must be private. */
  public Rendezvous(Path path) throws IOException {
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      bind(path);
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  /** Empty if the guest died first, or the time ran out. */
  public Optional<Channel> accept(Duration patience, BooleanSupplier alive) throws IOException {
    long deadline = System.nanoTime() + patience.toNanos();
    try (Selector selector = Selector.open()) {
      server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
      do {
        selector.select(POLL_MILLIS);
        SocketChannel socket = server.accept();
        if (socket != null) {
          return Optional.of(Channel.over(socket));
        }
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("interrupted while starting a sandbox");
        }
      } while (alive.getAsBoolean() && System.nanoTime() - deadline < 0);
    }
    return Optional.empty();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  /**
   * An address is short, so a long path is reached through a link that lasts only for this call.
   */
  private void bind(Path path) throws IOException {
    if (path.toString().getBytes(StandardCharsets.UTF_8).length <= MAX_ADDRESS) {
      server.bind(UnixDomainSocketAddress.of(path));
      return;
    }
    Path folder = Files.createTempDirectory(Path.of("/tmp"), "cordon-");
    Path link = folder.resolve("to");
    try {
      Files.createSymbolicLink(link, Objects.requireNonNull(path.getParent()));
      server.bind(UnixDomainSocketAddress.of(link.resolve(path.getFileName())));
    } finally {
      Files.deleteIfExists(link);
      Files.delete(folder);
    }
  }
}
