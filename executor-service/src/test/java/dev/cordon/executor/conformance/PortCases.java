package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.command;
import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.result;
import static dev.cordon.executor.conformance.Run.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.sandbox.Connection;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.value.Digest;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Connections into and out of the sandbox's loopback. */
interface PortCases extends Cases {
  @Test
  default void aServerIsAwaitedAndThenCarriesBytesBothWays() throws IOException {
    Sandbox sandbox = site().withSpecimen().start();
    assertThat(sandbox.awaitPort(3000, Duration.ZERO)).isFalse();
    assertThatThrownBy(() -> sandbox.connect(3000)).isInstanceOf(java.net.ConnectException.class);
    output(sandbox, "./specimen echo 3000 &");
    assertThat(sandbox.awaitPort(3000, Duration.ofSeconds(60))).isTrue();

    byte[] sent = new byte[8 << 20];
    new Random(3).nextBytes(sent);
    try (Connection stalled = sandbox.connect(3000);
        Connection connection = sandbox.connect(3000)) {
      CompletableFuture<Void> unread = send(stalled, new byte[64 << 20]);
      CompletableFuture<Void> sending = send(connection, sent);
      assertThat(Digest.of(connection.input().readAllBytes())).isEqualTo(Digest.of(sent));
      result(sending);
      assertThat(unread).isNotDone();
    }
  }

  @Test
  default void aConnectionFailsWhenItsSandboxCloses() throws IOException {
    Sandbox sandbox = site().withSpecimen().start();
    output(sandbox, "./specimen echo 3000 &");
    sandbox.awaitPort(3000, Duration.ofSeconds(60));
    try (Connection connection = sandbox.connect(3000)) {
      sandbox.close();
      assertThatThrownBy(() -> connection.input().read())
          .hasMessageContaining("the sandbox is gone");
    }
  }

  @Test
  default void aPortIsForwardedOutwardUntilItIsClosed() throws IOException {
    Sandbox sandbox = site().start();
    Closeable port =
        sandbox.listen(
            3128,
            connection -> {
              try (connection) {
                connection
                    .output()
                    .write(
                        new String(connection.input().readNBytes(4), UTF_8)
                            .repeat(100_000)
                            .getBytes(UTF_8));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    assertThatThrownBy(() -> sandbox.listen(3128, Connection::close))
        .isInstanceOf(java.net.BindException.class);
    assertThat(output(sandbox, "exec 3<>/dev/tcp/127.0.0.1/3128; printf ping >&3; cat <&3"))
        .isEqualTo("ping".repeat(100_000));
    port.close();
    assertThat(error(sandbox, "exec 3<>/dev/tcp/127.0.0.1/3128")).contains("refused");
  }

  @Test
  default void aConnectionOutwardNamesItsCommand() throws IOException {
    Sandbox sandbox = site().start();
    List<Connection> arrived = new CopyOnWriteArrayList<>();
    sandbox.listen(3128, arrived::add);
    List<Run> runs =
        Stream.generate(
                () ->
                    Run.start(
                        sandbox,
                        command("read go; (exec 3<>/dev/tcp/127.0.0.1/3128; cat <&3)")
                            .streamInput()))
            .limit(3)
            .toList();
    for (int turn : List.of(1, 2, 0)) {
      arrived.clear();
      runs.get(turn).command.input().close();
      until(() -> !arrived.isEmpty());
      assertThat(arrived.get(0).owner()).containsSame(runs.get(turn).command);
    }
  }

  private static CompletableFuture<Void> send(Connection connection, byte[] bytes) {
    return CompletableFuture.runAsync(
        () -> {
          try (OutputStream out = connection.output()) {
            out.write(bytes);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        Threads.WORKERS);
  }
}
