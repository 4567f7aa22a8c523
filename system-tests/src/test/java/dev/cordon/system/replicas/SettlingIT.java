package dev.cordon.system.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.gateway.GatewayService;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.service.Services;
import dev.cordon.schemas.Topics;
import dev.cordon.standalone.LocalKafka;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** A group's place in a topic, on a real broker. */
class SettlingIT {
  private static final String GROUP = "cordon-gateway-settling";

  private static final class Noting implements Bus.Listener {
    final Queue<Byte> letters = new ConcurrentLinkedQueue<>();
    final AtomicInteger failures = new AtomicInteger();
    volatile boolean fails;

    @Override
    public void receive(Received received) {
      letters.add(received.letter().value()[0]);
    }

    @Override
    public void settle() throws IOException {
      if (fails) {
        failures.incrementAndGet();
        throw new IOException("it cannot be settled");
      }
    }
  }

  @Test
  void aBatchThatWasNotSettledComesAgainAfterAStop(@TempDir Path folder) throws IOException {
    try (LocalKafka kafka = new LocalKafka(folder, 0, 0)) {
      kafka.setUp(List.of("local"), 4);
      Noting before = new Noting();
      before.fails = true;
      try (ConfigurableApplicationContext gateway = gateway(kafka, folder)) {
        Bus bus = gateway.getBean(Bus.class);
        bus.sendAll(List.of(letter(1), letter(2)));
        bus.share(Topics.OUTPUT, GROUP, before);
        // By then the group's place is due to be committed.
        Wait.until("settling has been tried again", () -> before.failures.get() >= 5);
      }

      Noting after = new Noting();
      try (ConfigurableApplicationContext gateway = gateway(kafka, folder)) {
        Bus bus = gateway.getBean(Bus.class);
        bus.share(Topics.OUTPUT, GROUP, after);
        bus.send(letter(3));
        Wait.until("the last letter has come", () -> after.letters.contains((byte) 3));
      }

      assertThat(before.letters).map(Byte::intValue).containsExactly(1, 2);
      assertThat(after.letters).map(Byte::intValue).containsExactly(1, 2, 3);
    }
  }

  private static Letter letter(int number) {
    return new Letter(Topics.OUTPUT, new byte[] {'r'}, new byte[] {(byte) number}, Map.of());
  }

  private static ConfigurableApplicationContext gateway(LocalKafka kafka, Path folder)
      throws IOException {
    String[] settings = {
      "--cordon.home=" + folder.resolve("gateway"),
      "--cordon.kafka=" + kafka.brokers(),
      "--cordon.schema-registry=" + kafka.registry(),
      "--cordon.kafka-config=" + kafka.configFor("cordon-gateway"),
      "--cordon.admin-token=cordon_" + "the0admins0token".repeat(3),
      "--cordon.log-format=text",
      "--logging.level.dev.cordon=OFF"
    };
    return Services.start("gateway", settings, GatewayService.class);
  }
}
