package dev.cordon.evidence.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.evidence.verify.VerifiedIndex;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.log.InstantBus;
import dev.cordon.platform.store.Database;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.IndexRecord;
import dev.cordon.schemas.run.RunId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replicas of the index on one bus, each with its own tables and its own copy of the key file. */
class IndexReplicasTest {
  private static final RunId RUN = new RunId("r");
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @TempDir Path folder;
  private final InstantBus bus = new InstantBus();
  private final List<Database> databases = new ArrayList<>();
  private Path master;

  @BeforeEach
  void makeKey() throws IOException {
    master = folder.resolve("master.json");
    Keyring.create(master, List.of(), NOW.minusSeconds(3600));
  }

  @AfterEach
  void closeTables() throws IOException {
    for (Database database : databases) {
      database.close();
    }
  }

  @Test
  void aHoldThatAnotherReplicaPlacesAtTheLastMomentStopsARemoval() throws Exception {
    Index one = replica("one", NOW);
    Index two = replica("two", NOW);

    Standing standing =
        one.add(
            Fact.retention(Fact.Kind.removed, RUN, "admin", "old"),
            seen -> {
              hold(two, "case");
              return seen.holds().isEmpty();
            });

    assertThat(standing.isRemoved()).isFalse();
    assertThat(standing.holds()).containsExactly("case");
    assertThat(verified(one).entries()).isEqualTo(1);
  }

  @Test
  void nothingIsRemovedPastAnEntryOfALaterVersion() throws Exception {
    Index older = replica("older", NOW);
    byte[] body = "{\"version\": 2, \"seq\": 1, \"kind\": \"frozen\"}".getBytes(ISO_8859_1);
    String line =
        new String(Json.bytes(Envelope.sign(IndexEntry.TYPE, body, older.pen().key())), ISO_8859_1);
    Database tables = new Database(folder.resolve("later.db"));
    databases.add(tables);
    assertThat(
            new IndexLog(bus, bus.codec(), tables).propose(new IndexRecord(line, 1L, RUN.value())))
        .isTrue();

    assertThatThrownBy(
            () -> older.add(Fact.retention(Fact.Kind.removed, RUN, "admin", "old"), seen -> true))
        .hasMessageContaining("use a newer Cordon");
  }

  @Test
  void twoThatAppendAtOnceMakeOneChain() throws Exception {
    Index one = replica("one", NOW);
    Index two = replica("two", NOW);

    one.add(
        Fact.hold(Fact.Kind.held, RUN, "second", "admin", Optional.empty()),
        seen -> {
          hold(two, "first");
          return true;
        });

    assertThat(bus.letters(Topics.EVIDENCE_INDEX)).hasSize(3);
    assertThat(verified(two).standing("r").holds()).containsExactly("first", "second");
    verified(one).requireExtends(verified(replica("three", NOW)));
  }

  @Test
  void allChangeKeysAtOnePlaceThoughTheirClocksDiffer() throws Exception {
    Index one = replica("one", NOW);
    Index two = replica("two", NOW.plusSeconds(60));
    hold(two, "before");
    String old = two.pen().key().id();
    assertThat(one.rotateKey("admin")).isFalse();

    Keyring.given(master).addKey(NOW);
    give("one");
    give("two");
    assertThat(replica("three", NOW).pen().key().id()).isEqualTo(old);
    assertThat(one.rotateKey("admin")).isTrue();
    hold(two, "after");

    assertThat(two.pen().key().id()).isEqualTo(one.pen().key().id()).isNotEqualTo(old);
    assertThat(verified(one).entries()).isEqualTo(3);
    assertThat(folder.resolve("one.json")).hasSameBinaryContentAs(master);
    assertThat(bus.letters(Topics.EVIDENCE_INDEX))
        .extracting(each -> new String(each.letter().value(), ISO_8859_1))
        .noneMatch(text -> text.contains(secret(0)) || text.contains(secret(1)));

    Keyring.given(master).destroy(List.of(old));
    assertThat(replica("four", NOW).publicKeys()).isEqualTo(one.publicKeys());
  }

  @Test
  void aReplicaThatMissedTheNewKeySignsNothingUntilItIsGivenIt() throws Exception {
    Index late = replica("late", NOW);
    Keyring.given(master).addKey(NOW);
    Index one = replica("one", NOW);
    one.rotateKey("admin");

    assertThatThrownBy(late::pen).hasMessageContaining("give every replica the same file");
    give("late");
    assertThat(late.pen().key().id()).isEqualTo(one.pen().key().id());
  }

  @Test
  void anotherKeyGoesOnOnlyIfItsFileNamesTheLostOne() throws Exception {
    Index one = replica("one", NOW);
    hold(one, "before");
    Files.delete(master);
    Keyring.create(master, List.of(), NOW);
    assertThatThrownBy(replica("stranger", NOW)::pen).hasMessageContaining("signed entry 1");

    Files.delete(master);
    Keyring.create(master, one.publicKeys(), NOW.plusSeconds(1));
    Index heir = replica("heir", NOW.plusSeconds(2));
    hold(heir, "after");
    assertThat(verified(heir).entries()).isEqualTo(2);
  }

  @Test
  void aServiceWithReplicasMakesNoKeyOfItsOwn() {
    assertThatThrownBy(() -> Keyring.given(folder.resolve("none.json")))
        .hasMessageContaining("cordon evidence keygen");
    assertThat(folder.resolve("none.json")).doesNotExist();
  }

  @Test
  void aProcessThatIsAloneMakesTheNextKeyAndDestroysTheLast() throws Exception {
    String old = secret(0);
    Index alone = index("alone", Keyring.own(master, NOW), NOW);
    hold(alone, "before");

    assertThat(alone.rotateKey("admin")).isTrue();

    List<PublicKey> keys = index("again", Keyring.own(master, NOW), NOW).publicKeys();
    assertThat(keys)
        .extracting(PublicKey::retiredAt)
        .containsExactly(Optional.empty(), Optional.of(NOW));
    assertThat(alone.pen().key().id()).isEqualTo(keys.get(0).id());
    assertThat(verified(alone).entries()).isEqualTo(2);
    assertThat(master).content().doesNotContain(old);
  }

  private Index replica(String name, Instant now) throws IOException {
    return index(name, Keyring.given(give(name)), now);
  }

  private Index index(String name, Keyring keys, Instant now) throws IOException {
    Database database = new Database(folder.resolve(name + ".db"));
    databases.add(database);
    return new Index(new IndexLog(bus, bus.codec(), database), keys, () -> now);
  }

  private Path give(String name) throws IOException {
    return Files.copy(master, folder.resolve(name + ".json"), REPLACE_EXISTING);
  }

  private String secret(int key) {
    return Json.MAPPER.readTree(master).get("keys").get(key).get("private_key").asString();
  }

  private static void hold(Index index, String name) {
    try {
      index.add(
          Fact.hold(Fact.Kind.held, RUN, name, "admin", Optional.empty()),
          seen -> !seen.holds().contains(name));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static VerifiedIndex verified(Index index) throws Exception {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    index.export(lines);
    return VerifiedIndex.of(new ByteArrayInputStream(lines.toByteArray()), index.publicKeys());
  }
}
