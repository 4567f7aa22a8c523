package dev.cordon.executor.channel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** The one thread that reads every guest's socket, a bounded amount from each in turn. */
final class Pump {
  private static final Selector SELECTOR = open();

  static {
    Threads.named("sandbox-channels").newThread(Pump::run).start();
  }

  private Pump() {}

  /** The key starts with no interest. */
  static SelectionKey register(SocketChannel socket) throws IOException {
    return socket.configureBlocking(false).register(SELECTOR, 0);
  }

  private static Selector open() {
    try {
      return Selector.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run() {
    ByteBuffer scratch = ByteBuffer.allocateDirect(256 << 10);
    try {
      while (SELECTOR.isOpen()) {
        SELECTOR.select(key -> ((Channel) key.attachment()).pump(scratch.clear()));
      }
    } catch (IOException e) {
      SELECTOR
          .keys()
          .forEach(key -> ((Channel) key.attachment()).close("its channel failed: " + e));
    }
  }
}
