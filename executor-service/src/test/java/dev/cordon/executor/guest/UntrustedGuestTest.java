package dev.cordon.executor.guest;

import static dev.cordon.executor.guest.ScriptedGuest.COMMAND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.executor.sandbox.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a guest says, the executor stays whole, bounded and orderly. */
class UntrustedGuestTest {
  private static final Outcome LOST = new Outcome.Lost("gone");

  @Property(seed = "4", tries = 400)
  void anyFramesEndInAnOutcomeAndNeverInACrash(
      @ForAll boolean starts, @ForAll("frames") List<Frame> frames) throws IOException {
    try (ScriptedGuest peer = new ScriptedGuest()) {
      List<String> heard = new CopyOnWriteArrayList<>();
      Command command =
          peer.start(
              new CommandListener() {
                @Override
                public void started(int pid) {
                  heard.add("started");
                }

                @Override
                public void output(CommandListener.Stream stream, byte[] bytes) {
                  heard.add("output");
                }
              });
      if (starts) {
        peer.say(new Frame(FrameType.STARTED, COMMAND).number(7));
      }
      frames.forEach(peer::say);
      assertThat(peer.end()).startsWith("its guest");

      peer.guest.abandon(LOST, "gone");
      assertThat(command.finished()).succeedsWithin(Duration.ofSeconds(30));
      assertThat(command.outcome()).isCompleted();
      assertThat(String.join(" ", heard)).matches("|started( output)*");
    }
  }

  @Provide
  Arbitrary<List<Frame>> frames() {
    Arbitrary<Integer> numbers =
        Arbitraries.oneOf(Arbitraries.of(0, 0, 1, 2, 4), Arbitraries.integers());
    Arbitrary<FrameType> types =
        Arbitraries.frequencyOf(
            net.jqwik.api.Tuple.of(1, Arbitraries.of(FrameType.class)),
            net.jqwik.api.Tuple.of(
                4,
                Arbitraries.of(
                    FrameType.DATA,
                    FrameType.EXITED,
                    FrameType.FINISHED,
                    FrameType.ASK,
                    FrameType.WITHDRAWN,
                    FrameType.EXECS,
                    FrameType.READS,
                    FrameType.OVER_LIMIT)));
    return Combinators.combine(
            types,
            Arbitraries.of(COMMAND, COMMAND, COMMAND + 1, 0, -1),
            numbers.list().ofMaxSize(9))
        .as(
            (type, id, fields) -> {
              Frame frame = new Frame(type, id);
              fields.forEach(frame::number);
              return frame;
            })
        .list()
        .ofMaxSize(8);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65536})
  void outputWithoutCreditEndsTheChannel(int size) throws IOException {
    CompletableFuture<Void> resume = new CompletableFuture<>();
    try (ScriptedGuest peer = new ScriptedGuest()) {
      peer.start((stream, bytes) -> resume.join());
      peer.say(new Frame(FrameType.STARTED, COMMAND).number(7));
      Frame data = new Frame(FrameType.DATA, COMMAND).raw(new byte[size], 0, size);
      for (long sent = 0; sent < 8 << 20 && peer.say(data); ) {
        sent += size + 64;
      }
      assertThat(peer.end()).isEqualTo("its guest sent data without credit");
    } finally {
      resume.complete(null);
    }
  }

  @Test
  void endlessQuestionsEndTheChannel() throws IOException {
    try (ScriptedGuest peer = new ScriptedGuest()) {
      peer.start(
          new CommandListener() {
            @Override
            public void output(CommandListener.Stream stream, byte[] bytes) {}

            @Override
            public CompletableFuture<GateAnswer> ask(Exec exec) {
              return new CompletableFuture<>();
            }
          });
      peer.say(new Frame(FrameType.STARTED, COMMAND).number(7));
      for (int number = 0; number < 100; number++) {
        peer.say(
            new Frame(FrameType.ASK, COMMAND)
                .number(number)
                .number(7)
                .number(1)
                .text("git")
                .text("/git")
                .text("/")
                .text("git")
                .number(0));
      }
      assertThat(peer.end()).isEqualTo("its guest sent a frame of type ASK out of turn");
    }
  }

  @Test
  void reportsThatOutrunTheListenerEndTheCommand() throws IOException {
    CompletableFuture<Void> resume = new CompletableFuture<>();
    try (ScriptedGuest peer = new ScriptedGuest()) {
      Command command = peer.start((stream, bytes) -> resume.join());
      peer.say(new Frame(FrameType.STARTED, COMMAND).number(7));
      peer.say(new Frame(FrameType.DATA, COMMAND).number(0));
      Frame report = new Frame(FrameType.READS, COMMAND).text("/workspace/" + "x".repeat(100_000));
      for (int i = 0; i < 100; i++) {
        peer.say(report);
      }
      peer.say(new Frame(FrameType.EXITED, COMMAND).number(0));
      peer.say(new Frame(FrameType.FINISHED, COMMAND));
      peer.end();
      resume.complete(null);
      assertThat(command.outcome())
          .succeedsWithin(Duration.ofSeconds(30))
          .isInstanceOf(Outcome.Killed.class);
    }
  }
}
