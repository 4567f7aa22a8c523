package dev.cordon.gateway.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.avro.NodeStatus;
import dev.cordon.schemas.avro.RollCall;
import dev.cordon.schemas.avro.WorkspaceHeartbeat;
import dev.cordon.schemas.run.Story;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PulsesTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Heartbeat EXECUTOR =
      new Heartbeat(Instant.EPOCH, List.of("bubblewrap"), Map.of(), 4);
  private static final WorkspaceHeartbeat WORKSPACE = new WorkspaceHeartbeat();

  private Instant now = Story.START;
  private NodeStatus status = Pulses.UNHEARD;

  @Test
  void aNodeThatBeatsIsNeverCalledWhateverItsClockSays() {
    pass(2, EXECUTOR, WORKSPACE);
    Optional<Instant> called = status.getCalledAt();

    pass(600, EXECUTOR, WORKSPACE);

    assertThat(node().takesRuns()).isTrue();
    assertThat(status.getCalledAt()).isEqualTo(called);
  }

  @Test
  void aSilentNodeGetsNoRunsThenDiesAndCanComeBack() {
    pass(2, EXECUTOR, WORKSPACE);

    pass(29);
    assertThat(node().health()).isEqualTo(FleetNode.Health.silent);
    assertThat(node().takesRuns()).isFalse();
    assertThat(node().loss()).isEmpty();
    pass(5);
    assertThat(node().loss()).hasValue("its executor was silent for 30s");
    assertThat(Pulses.wantsRollCall(status, TIMEOUT, now)).isFalse();

    pass(2, EXECUTOR, WORKSPACE);
    assertThat(node().takesRuns()).isTrue();
  }

  @Test
  void eitherServiceBeingDeadCounts() {
    pass(35, EXECUTOR);
    assertThat(node().loss()).hasValue("its workspace service was silent for 30s");

    pass(35, WORKSPACE);
    assertThat(node().loss()).hasValue("its executor was silent for 30s");
  }

  @Test
  void anOutageOfKafkaOrOfTheGatewayCountsForTwoSeconds() {
    pass(2, EXECUTOR, WORKSPACE);

    now = now.plus(Duration.ofDays(1));
    pass(1);

    assertThat(status.getExecutor().getSilenceMs()).isEqualTo(2000);
    assertThat(node().loss()).isEmpty();
    assertThat(node().takesRuns()).as("not until its topic is read again").isFalse();
    pass(2, EXECUTOR, WORKSPACE);
    assertThat(node().takesRuns()).isTrue();
  }

  @Test
  void aReaderThatIsFarBehindFindsTheHeartbeatsBetweenTheCalls() {
    Instant sent = now;
    now = now.plusSeconds(600);
    for (int second = 0; second < 600; second++) {
      read(new RollCall(sent.plusSeconds(second)));
      if (second % 2 == 0) {
        read(EXECUTOR);
        read(WORKSPACE);
      }
      assertThat(node().takesRuns()).isTrue();
    }
  }

  @Test
  void callsThatComeTwiceOrFromTwoLeadersCountOnce() {
    Instant start = now;
    for (int second = 0; second < 10; second++) {
      now = start.plusSeconds(second);
      read(new RollCall(now));
      read(new RollCall(now.minusSeconds(1)));
      read(new RollCall(now));
    }

    assertThat(status.getExecutor().getSilenceMs()).isEqualTo(2000 + 9000);
  }

  @Test
  void aNodeCannotPutOffItsDeathWithACallFromTheFuture() {
    read(new RollCall(now.plus(Duration.ofDays(1000))));

    pass(35);

    assertThat(node().health()).isEqualTo(FleetNode.Health.dead);
  }

  @Test
  void whatANodeSaysOfItselfIsBoundedInSizeAndRate() {
    List<String> many = IntStream.range(0, 1000).mapToObj(i -> "r" + i).toList();
    read(new Heartbeat(now, many, Map.of("docker", "x".repeat(100_000)), Integer.MAX_VALUE));

    assertThat(AvroBytes.encode(status).length).isLessThan(3000);
    assertThat(node().capacity()).isEqualTo(9999);
    assertThat(Pulses.after(status, EXECUTOR, now.plusMillis(100))).isEqualTo(status);
  }

  /** Seconds in which the gateway calls as it would, and the given services beat. */
  private void pass(int seconds, Object... heartbeats) {
    for (int second = 1; second <= seconds; second++) {
      now = now.plusSeconds(1);
      if (Pulses.wantsRollCall(status, TIMEOUT, now)) {
        read(new RollCall(now));
      }
      if (second % 2 == 0) {
        Stream.of(heartbeats).forEach(this::read);
      }
    }
  }

  private void read(Object report) {
    status = Pulses.after(status, report, now);
  }

  private FleetNode node() {
    return new FleetNode("n1", status, NodeMode.active, TIMEOUT, now);
  }
}
