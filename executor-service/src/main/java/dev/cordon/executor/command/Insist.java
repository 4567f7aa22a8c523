package dev.cordon.executor.command;

import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a report until it gets through. A command cannot be run again to make it anew. */
public final class Insist {
  private static final Logger LOG = LoggerFactory.getLogger(Insist.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Something that is safe to send twice. */
  @FunctionalInterface
  public interface Report {
    void send() throws IOException, InterruptedException;
  }

  private Insist() {}

  public static void on(Report report) throws InterruptedException {
    while (true) {
      try {
        report.send();
        return;
      } catch (IOException e) {
        LOG.warn("A report did not get through; trying again: {}", e.getMessage());
        Thread.sleep(PAUSE.toMillis());
      }
    }
  }
}
