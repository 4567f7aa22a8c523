package dev.cordon.review.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutboxTest {
  record Letter(String text) {}

  private final List<Long> tries = new ArrayList<>();
  private long second;

  @Test
  void aFailingJobIsTriedLaterEachTimeAndThenDropped(@TempDir Path folder) throws IOException {
    try (Outbox<Letter> outbox = open(folder, false)) {
      outbox.add("a", new Letter("hello"));
      for (; second < 200; second++) {
        outbox.sweep(Runnable::run);
      }
      assertThat(tries).containsExactly(0L, 1L, 3L, 7L, 15L, 31L, 63L);
      assertThat(outbox.jobs()).isEmpty();
    }
  }

  @Test
  void aJobOutlivesItsProcessAndADamagedNeighbour(@TempDir Path folder) throws IOException {
    try (Outbox<Letter> outbox = open(folder, false)) {
      outbox.add("a", new Letter("hello"));
      outbox.add("a", new Letter("again"));
      outbox.sweep(Runnable::run);
      assertThat(outbox.jobs().get(0).problem()).contains("down");
    }
    Files.writeString(folder.resolve("v1/damaged.json"), "{");
    try (Outbox<Letter> outbox = open(folder, true)) {
      assertThat(outbox.jobs()).extracting(Outbox.Job::work).containsExactly(new Letter("hello"));
      outbox.sweep(Runnable::run);
    }
    try (Outbox<Letter> outbox = open(folder, true)) {
      assertThat(outbox.jobs()).isEmpty();
    }
  }

  private Outbox<Letter> open(Path folder, boolean up) throws IOException {
    return new Outbox<>(
        folder,
        Letter.class,
        Duration.ofMinutes(1),
        () -> Instant.ofEpochSecond(second),
        letter -> {
          tries.add(second);
          if (!up) {
            throw new IOException("down");
          }
          return Optional.empty();
        });
  }
}
