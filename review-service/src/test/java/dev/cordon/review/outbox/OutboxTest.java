package dev.cordon.review.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.log.InstantBus;
import dev.cordon.platform.log.ServiceState;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutboxTest {
  record Letter(String text) {}

  private final InstantBus bus = new InstantBus();
  private final List<String> tries = new ArrayList<>();
  private long second;
  private String leader = "one";
  private boolean targetIsUp;
  private boolean cutOff;

  @Test
  void aFailingJobIsTriedLaterEachTimeAndThenDropped() throws Exception {
    try (Outbox<Letter> outbox = open("one")) {
      outbox.add("a", new Letter("hello"));
      for (; second < 200; second++) {
        outbox.sweep(Runnable::run);
      }
      assertThat(tries)
          .containsExactly("one@0", "one@1", "one@3", "one@7", "one@15", "one@31", "one@63");
      assertThat(outbox.jobs()).isEmpty();
    }
  }

  @Test
  void aJobOutlivesEveryReplicaAndADamagedNeighbour() throws Exception {
    try (Outbox<Letter> outbox = open("one")) {
      outbox.add("a", new Letter("hello"));
      outbox.add("a", new Letter("again"));
      outbox.sweep(Runnable::run);
    }
    new ServiceState(bus, bus.codec(), "review").put("outbox/letters/damaged", List.of());
    leader = "two";
    targetIsUp = true;
    try (Outbox<Letter> outbox = open("two")) {
      assertThat(outbox.jobs()).extracting(Outbox.Job::work).containsExactly(new Letter("hello"));
      outbox.sweep(Runnable::run);
    }
    assertThat(tries).containsExactly("one@0", "two@0");
    try (Outbox<Letter> outbox = open("three")) {
      assertThat(outbox.jobs()).isEmpty();
    }
  }

  @Test
  void theLeaderDoesWhatAnyReplicaAddsAndEachKnowsWhyItFails() throws Exception {
    try (Outbox<Letter> one = open("one");
        Outbox<Letter> two = open("two")) {
      two.add("a", new Letter("hello"));
      two.sweep(Runnable::run);
      one.sweep(Runnable::run);

      assertThat(tries).containsExactly("one@0");
      assertThat(two.jobs()).isEqualTo(one.jobs());
      assertThat(two.jobs().get(0).problem()).contains("down");
    }
  }

  @Test
  void aNewLeaderDoesNotRepeatWhatTheLastHasDoneMeanwhile() throws Exception {
    targetIsUp = true;
    try (Outbox<Letter> one = open("one");
        Outbox<Letter> two = open("two")) {
      one.add("a", new Letter("hello"));
      List<Runnable> queued = new ArrayList<>();
      leader = "two";
      two.sweep(queued::add);
      leader = "one";
      one.sweep(Runnable::run);
      leader = "two";
      queued.forEach(Runnable::run);

      assertThat(queued).hasSize(1);
      assertThat(tries).containsExactly("one@0");
    }
  }

  @Test
  void aLeaderThatIsCutOffFromKafkaDoesNothingAndGivesNothingUp() throws Exception {
    targetIsUp = true;
    try (Outbox<Letter> outbox = open("one")) {
      outbox.add("a", new Letter("hello"));
      cutOff = true;
      outbox.sweep(Runnable::run);
      second = 1000;
      outbox.sweep(Runnable::run);
      cutOff = false;
      outbox.sweep(Runnable::run);

      assertThat(tries).containsExactly("one@1000");
    }
  }

  private Outbox<Letter> open(String name) throws Exception {
    Ownership ownership =
        new Ownership() {
          @Override
          public boolean owns(RunId run) {
            return leads();
          }

          @Override
          public boolean leads() {
            return leader.equals(name);
          }
        };
    Replica replica =
        new Replica(
            new ServiceState(bus, bus.codec(), "review"),
            ownership,
            patience -> {
              if (cutOff) {
                throw new IOException("cut off");
              }
            },
            () -> Instant.ofEpochSecond(second));
    return new Outbox<>(
        "letters",
        Letter.class,
        Duration.ofMinutes(1),
        replica,
        letter -> {
          tries.add(name + "@" + second);
          if (!targetIsUp) {
            throw new IOException("down");
          }
          return Optional.empty();
        });
  }
}
