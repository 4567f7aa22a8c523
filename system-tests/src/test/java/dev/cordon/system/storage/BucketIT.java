package dev.cordon.system.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.evidence.retention.BucketCollector;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.BucketBlobs;
import dev.cordon.platform.blob.DamagedBlob;
import dev.cordon.platform.blob.MissingBlob;
import dev.cordon.platform.blob.Staging;
import dev.cordon.platform.blob.s3.Bucket;
import dev.cordon.platform.blob.s3.Unavailable;
import dev.cordon.platform.retention.Reclaimer;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.retention.SnapshotLife;
import dev.cordon.platform.snapshot.BucketPacks;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.RunId;
import dev.cordon.system.cluster.Port;
import dev.cordon.system.harness.Wait;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blobs and snapshots in SeaweedFS, each process with its least rights. */
class BucketIT {
  private static final Site SITE = Site.STORES;
  private static final int TWO_PARTS = 9 << 20;

  @TempDir static Path folder;

  private static Bucket gateway;
  private static Bucket nodeOne;
  private static BucketBlobs stored;
  private static Blobs staged;

  @BeforeAll
  static void start() throws IOException {

    gateway = SITE.bucket("gateway");
    nodeOne = SITE.bucket("one");
    stored = blobs(gateway);
    staged = blobs(nodeOne).ofNode("one");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, TWO_PARTS})
  void aNodesBlobCountsOnceTheGatewayHasTakenIt(int size) throws IOException {
    byte[] bytes = random(size, 1);
    BlobRef blob = staged.put(bytes);
    assertThat(blob).isEqualTo(refOf(bytes));
    assertThatThrownBy(() -> staged.read(blob)).isInstanceOf(MissingBlob.class);
    stored.take("one", blob);
    stored.take("one", blob);
    assertThat(Digest.of(staged.read(blob))).isEqualTo(Digest.of(bytes));
    assertThat(gateway.find(stagingOf(blob))).isEmpty();
  }

  @Test
  void aMissingOrFalseBlobIsRefusedAndAStoredOneStays() throws IOException {
    BlobRef blob = refOf("true".getBytes(UTF_8));
    assertThatThrownBy(() -> stored.take("one", blob))
        .isInstanceOf(Staging.Refused.class)
        .hasMessageContaining("was not uploaded");
    for (String lie : List.of("lies", "tru", "true and more")) {
      nodeOne.put(stagingOf(blob), lie.getBytes(UTF_8));
      assertThatThrownBy(() -> stored.take("one", blob))
          .isInstanceOf(Staging.Refused.class)
          .hasMessageContaining("other bytes");
    }
    assertThat(stored.has(digestOf(blob))).isFalse();

    stored.put("true".getBytes(UTF_8));
    stored.take("one", blob);
    assertThat(stored.read(blob)).asString(UTF_8).isEqualTo("true");
    assertThatThrownBy(() -> stored.take("one", new BlobRef(blob.getDigest(), 5L)))
        .isInstanceOf(Staging.Refused.class);
  }

  @Test
  void aNodesKeyWritesOnlyItsOwnStaging() {
    for (String key : List.of("blobs/v1/sha256/x", "staging/two/x", "staging/one-more/x")) {
      assertThatThrownBy(() -> nodeOne.put(key, new byte[1])).hasMessageContaining("AccessDenied");
    }
  }

  @Test
  void aBlobIsCheckedWhenItIsRead() throws IOException {
    BlobRef blob = stored.put("sound".getBytes(UTF_8));
    gateway.put("blobs/v1/sha256/" + digestOf(blob).hex(), "rotte".getBytes(UTF_8));
    assertThatThrownBy(() -> stored.read(blob)).isInstanceOf(DamagedBlob.class);
    assertThat(gateway.create("blobs/v1/sha256/" + digestOf(blob).hex(), new byte[1])).isFalse();
  }

  @Test
  void aBlobThatWasPutAgainIsNotRemoved() throws IOException {
    Blobs evidence = blobs(SITE.bucket("evidence"));
    byte[] bytes = "twice".getBytes(UTF_8);
    Instant first = Instant.now();
    Digest digest = digestOf(stored.put(bytes));
    assertThat(evidence.removeIfOlder(digest, first)).isFalse();
    Instant second = Instant.now();
    stored.take("one", staged.put(bytes));
    assertThat(evidence.removeIfOlder(digest, second)).isFalse();
    assertThat(evidence.removeIfOlder(digest, Instant.now())).isTrue();
    assertThat(stored.has(digest)).isFalse();
    assertThat(evidence.removeIfOlder(digest, Instant.MAX)).isTrue();
  }

  @Test
  void aPutOutlastsARemovalThatHadAlreadyDecided() throws Exception {
    byte[] bytes = "raced".getBytes(UTF_8);
    BlobRef blob = stored.put(bytes);
    String hex = digestOf(blob).hex();
    gateway.put("blobs/v1/removals/" + hex, new byte[0]);
    FutureTask<BlobRef> put = new FutureTask<>(() -> stored.put(bytes));
    new Thread(put).start();
    Wait.until("it is claimed", () -> gateway.find("blobs/v1/claims/" + hex).isPresent());
    assertThat(stored.removeIfOlder(digestOf(blob), Instant.MAX)).as("a second removal").isFalse();
    gateway.delete("blobs/v1/sha256/" + hex);
    gateway.delete("blobs/v1/removals/" + hex);
    assertThat(stored.read(put.get())).isEqualTo(bytes);
  }

  @Test
  void wrongSettingsAreNamedAndAnOutageIsNoRefusal() throws IOException {
    nodeOne.check();
    assertThatThrownBy(SITE.bucket("one", Map.of("s3.secret-key", "wrong"))::check)
        .hasMessageContaining("cordon.s3.secret-key");
    assertThatThrownBy(SITE.bucket("nobody")::check).hasMessageContaining("cordon.s3.access-key");
    assertThatThrownBy(SITE.bucket("one", Map.of("blobs", "s3://other/team"))::check)
        .hasMessageContaining("s3://other/team");
    assertThatThrownBy(() -> SITE.bucket("one", Map.of("blobs", "s3://cordon/../x")))
        .hasMessageContaining("s3://BUCKET/PREFIX");
    Bucket down = SITE.bucket("gateway", Map.of("s3.endpoint", "http://127.0.0.1:" + Port.free()));
    assertThatThrownBy(() -> blobs(down).take("one", refOf(new byte[3])))
        .isInstanceOf(Unavailable.class);
  }

  @Test
  void snapshotsGoUpInStepsAndOutliveTheirNodeAndTheirParent() throws IOException {
    RunId run = new RunId("parent");
    RunId fork = new RunId("fork");
    BucketPacks packs = new BucketPacks(gateway);
    SnapshotStore evidence = snapshots("evidence");
    SnapshotStore one = snapshots("one");
    SnapshotStore two = snapshots("two");
    byte[] large = random(TWO_PARTS, 2);
    Stored first = write(one, run, large);
    assertThatThrownBy(() -> packs.take("one", run, first)).isInstanceOf(Staging.Refused.class);
    one.upload("one", run, new HashSet<>());
    packs.take("one", run, first);
    Stored second = write(one, run, "small".getBytes(UTF_8));
    one.upload("one", run, new HashSet<>());
    assertThat(keys("staging/one/v1/snapshots/"))
        .singleElement()
        .asString()
        .endsWith(second.pack());
    packs.take("one", run, second);

    SITE.bucket("two").put("staging/two/v1/snapshots/parent/" + second.pack(), new byte[99]);
    packs.take("two", run, second);
    assertThat(read(evidence.viewer(run), second)).asString(UTF_8).isEqualTo("small");
    assertThat(Digest.of(read(evidence.viewer(run), first))).isEqualTo(Digest.of(large));

    read(two.inherit(run, fork), second);
    packs.remove(run);
    assertThat(packs.has(run)).isFalse();
    assertThatThrownBy(() -> read(evidence.viewer(run), second))
        .isInstanceOf(DamagedSnapshot.class);
    two.upload("two", fork, new HashSet<>());
    packs.take("two", fork, second);
    assertThat(read(one.reader(fork), second)).asString(UTF_8).isEqualTo("small");
    assertThat(packs.holdings()).containsOnlyKeys(fork);

    assertThatThrownBy(() -> new SnapshotStore(folder.resolve("stranger"), packs, false))
        .hasMessageContaining("is not the key of the bucket's snapshots");
    assertThatThrownBy(() -> SnapshotStore.requireKey(folder)).hasMessageContaining("is missing");
  }

  @Test
  void whatNoReportNamedIsSweptInTime() throws IOException {
    BlobRef blob = staged.put("forgotten".getBytes(UTF_8));
    Bucket bucket = SITE.bucket("evidence");
    Reclaimer collector =
        new BucketCollector(
            bucket, new BucketPacks(bucket), new SnapshotLife(List::of, id -> Optional.empty()));
    Retention periods = Retention.read(folder);
    Instant later = Instant.now().plus(Duration.ofHours(2));
    collector.collect(periods, Instant.now(), true);
    collector.collect(periods, later, false);
    assertThat(keys("staging/")).contains(stagingOf(blob));
    collector.collect(periods, later, true);
    assertThat(keys("staging/")).isEmpty();
  }

  private static SnapshotStore snapshots(String process) throws IOException {
    Path home = Files.createDirectory(folder.resolve(process));
    Files.writeString(home.resolve("snapshot-key"), "cordon-snapshot-key-1:" + "0".repeat(64));
    return new SnapshotStore(
        home, new BucketPacks(SITE.bucket(process)), process.equals("evidence"));
  }

  private static Stored write(SnapshotStore store, RunId run, byte[] bytes) throws IOException {
    try (SnapshotWriter writer = store.writer(store.of(run))) {
      Stored file =
          writer.file(() -> new ByteArrayInputStream(bytes), bytes.length, Optional.empty());
      writer.commit();
      return file;
    }
  }

  private static byte[] read(SnapshotReader reader, Stored file) throws IOException {
    try (reader) {
      return reader.bytes(file);
    }
  }

  private static List<String> keys(String under) throws IOException {
    List<String> keys = new ArrayList<>();
    gateway.list(under, entry -> keys.add(entry.key()));
    return keys;
  }

  private static BucketBlobs blobs(Bucket bucket) {
    return new BucketBlobs(bucket, folder, () -> {});
  }

  private static String stagingOf(BlobRef blob) {
    return "staging/one/v1/sha256/" + digestOf(blob).hex();
  }

  private static Digest digestOf(BlobRef blob) {
    return Digest.parse(blob.getDigest());
  }

  private static BlobRef refOf(byte[] bytes) {
    return new BlobRef(Digest.of(bytes).toString(), (long) bytes.length);
  }

  private static byte[] random(int size, long seed) {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }
}
