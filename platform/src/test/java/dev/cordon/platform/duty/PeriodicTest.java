package dev.cordon.platform.duty;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class PeriodicTest {
  @Test
  void itGoesOnAfterAFaultAndLogsOneThatLastsOnce() throws InterruptedException {
    Iterator<String> faults = List.of("full", "full", "gone", "", "gone").iterator();
    CountDownLatch done = new CountDownLatch(1);
    Periodic.Step step =
        () -> {
          if (!faults.hasNext()) {
            done.countDown();
            return;
          }
          String fault = faults.next();
          if (!fault.isEmpty()) {
            throw new IOException(fault);
          }
        };
    Logger logger = (Logger) LoggerFactory.getLogger(Periodic.class);
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    logger.addAppender(log);

    try (Periodic periodic =
        new Periodic("test", "sweep", Duration.ZERO, Duration.ofMillis(1), step)) {
      periodic.start();
      assertThat(done.await(1, TimeUnit.MINUTES)).isTrue();
    } finally {
      logger.detachAppender(log);
    }

    assertThat(log.list)
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("Cannot sweep: full", "Cannot sweep: gone", "Cannot sweep: gone");
  }
}
