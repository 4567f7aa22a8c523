package dev.cordon.platform.service;

import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.kafka.StreamBus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.springframework.context.SmartLifecycle;

/** Starts every {@link Worker} bean before the API opens, and stops them after it has closed. */
final class Workers implements SmartLifecycle {
  private final List<Worker> workers;
  private final StreamBus bus;
  private volatile boolean running;

  Workers(List<Worker> workers, StreamBus bus) {
    this.workers = workers;
    this.bus = bus;
  }

  @Override
  public void start() {
    running = true;
    try {
      for (Worker worker : workers) {
        worker.start();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while starting", e);
    }
  }

  @Override
  public void stop() {
    workers.forEach(Worker::close);
    bus.stopListening();
    running = false;
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  public int getPhase() {
    return 0;
  }
}
