package dev.cordon.executor.http;

import dev.cordon.executor.sandbox.Connection;
import dev.cordon.platform.duty.Threads;
import jakarta.servlet.http.HttpUpgradeHandler;
import jakarta.servlet.http.WebConnection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Copies bytes both ways between the gateway and a sandbox's port, until either is gone. Every
 * write blocks, so a slow reader slows its sender. The server makes this class by its name.
 */
public final class TunnelUpgrade implements HttpUpgradeHandler {
  private static final ThreadFactory THREADS = Threads.named("preview-inward");
  private static final int BUFFER_BYTES = 32 * 1024;

  /** The server never calls a handler whose connection broke during the upgrade. */
  private static final int TIME_TO_BEGIN_SECONDS = 30;

  private volatile @Nullable Connection sandbox;
  private volatile CompletableFuture<Void> over = new CompletableFuture<>();
  private volatile boolean begun;

  /** Takes a connection, which is closed by completing {@code done}. */
  void join(Connection connection, CompletableFuture<Void> done) {
    sandbox = connection;
    over = done;
    CompletableFuture.delayedExecutor(TIME_TO_BEGIN_SECONDS, TimeUnit.SECONDS)
        .execute(
            () -> {
              if (!begun) {
                destroy();
              }
            });
  }

  @Override
  public void init(WebConnection gateway) {
    begun = true;
    Connection inside = Objects.requireNonNull(sandbox);
    Thread inward = THREADS.newThread(() -> carryIn(gateway, inside));
    try (InputStream from = gateway.getInputStream();
        OutputStream to = gateway.getOutputStream()) {
      inward.start();
      copy(inside.input(), to);
    } catch (IOException gone) {
      // One end has gone, and the other is closed below.
    } finally {
      destroy();
      inward.interrupt();
    }
  }

  @Override
  public void destroy() {
    over.complete(null);
  }

  /** A server may answer and stop reading, and then its answer must still get out. */
  private void carryIn(WebConnection gateway, Connection inside) {
    try {
      try {
        copy(gateway.getInputStream(), inside.output());
      } catch (IOException stoppedReading) {
        copy(gateway.getInputStream(), OutputStream.nullOutputStream());
      }
    } catch (IOException | IllegalStateException gone) {
      // The gateway has gone, or its connection was closed under this thread.
    } finally {
      destroy();
    }
  }

  private static void copy(InputStream from, OutputStream to) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
      to.write(buffer, 0, count);
      to.flush();
    }
  }
}
