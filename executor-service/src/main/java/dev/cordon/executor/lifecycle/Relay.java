package dev.cordon.executor.lifecycle;

import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/** Joins a connection from one sandbox to a port of another. */
final class Relay {
  private Relay() {}

  /** Returns, with both closed, when each side has ended or either has failed. */
  static void between(Connection client, Sandbox server, int port) {
    try (client;
        Connection upstream = server.connect(port)) {
      CompletableFuture<Void> requests =
          CompletableFuture.runAsync(() -> copy(client, upstream), Threads.WORKERS);
      copy(upstream, client);
      requests.join();
    } catch (IOException expected) {
      // The service is gone, and the client sees its connection close.
    }
  }

  private static void copy(Connection from, Connection to) {
    try (OutputStream out = to.output()) {
      from.input().transferTo(out);
    } catch (IOException e) {
      from.close();
      to.close();
    }
  }
}
