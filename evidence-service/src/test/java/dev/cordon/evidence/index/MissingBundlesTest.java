package dev.cordon.evidence.index;

import static java.util.Optional.empty;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.verify.VerifiedIndex;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.log.InstantBus;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.RunState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingBundlesTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @Test
  void tooManyToNameAreCountedAndTheNewestComeFirst(@TempDir Path folder) throws Exception {
    InstantBus bus = new InstantBus();
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    try (Database database = new Database(folder.resolve("tables.db"))) {
      Keyring keys = Keyring.own(folder.resolve("keys.json"), NOW);
      Index index = new Index(new IndexLog(bus, bus.codec(), database), keys, () -> NOW);
      for (int i = 1; i <= 60; i++) {
        index.add(closed(run(i)), standing -> true);
      }
      index.export(lines);
      VerifiedIndex verified =
          VerifiedIndex.of(new ByteArrayInputStream(lines.toByteArray()), index.publicKeys());
      Path bundles = Files.createDirectory(folder.resolve("bundles"));
      Files.writeString(bundles.resolve("kept"), run(59));

      assertThatThrownBy(() -> verified.requireBundlesIn(bundles))
          .hasMessageContaining("59 of its runs, newest first: " + run(60) + ", " + run(58))
          .hasMessageEndingWith("…");
    }
  }

  private static String run(int number) {
    return "r%039d".formatted(number);
  }

  /** The run's bundle is a file that holds its id. */
  private static Fact closed(String run) {
    String digest = Digest.of(run).toString();
    Optional<Fact.Closed> how =
        Optional.of(new Fact.Closed(RunState.unchanged, NOW, digest, digest));
    return new Fact(
        Fact.Kind.closed, Optional.of(run), empty(), how, empty(), empty(), empty(), empty());
  }
}
