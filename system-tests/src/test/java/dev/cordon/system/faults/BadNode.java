package dev.cordon.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.kafka.RegistryClient;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeReport;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.SandboxStarting;
import dev.cordon.schemas.avro.WorkspaceHeartbeat;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Writer;
import dev.cordon.system.cluster.ObjectStore;
import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Wait;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Plays a node that has been taken over: it has that node's logins for Kafka, the registry and S3,
 * and says what it likes. It alone claims to have Docker, so it gets the runs that ask for that.
 */
final class BadNode implements AutoCloseable {
  static final String NAME = Team.SPARE_NODE;
  static final String LOGIN = "cordon-node-" + NAME;

  private final Team team;
  private final RawLog log;
  private final Codec codec;
  private final Producer<String, byte[]> producer;
  private final S3Client s3;
  private final ScheduledExecutorService pulse = Executors.newSingleThreadScheduledExecutor();

  @SuppressWarnings("FutureReturnValueIgnored") // Without a pulse it gets no run.
  BadNode(Team team) throws IOException {
    this.team = team;
    log = new RawLog(team);
    codec = new Codec(new RegistryClient(team.site().client("node-" + NAME)));
    producer =
        new KafkaProducer<>(
            team.site().kafka(LOGIN), new StringSerializer(), new ByteArraySerializer());
    s3 = team.store().client(LOGIN, team.site().passwords("s3").get(LOGIN));
    pulse.scheduleWithFixedDelay(this::beat, 0, 2, TimeUnit.SECONDS);
    Wait.until("the bad node is alive", () -> team.healthOf(NAME).equals("up"));
  }

  /** Gets a run, and says that it has checked out {@code base} and started a sandbox. */
  void take(String id, String repo, String base) throws IOException {
    Map<String, Object> docker = Map.of("runtime", "docker", "image", "any");
    team.admin()
        .submit(
            Tasks.of(
                "id",
                id,
                "repo",
                repo,
                "ref",
                "main",
                "agent",
                "external",
                "deliver",
                "branch",
                "policy",
                Tasks.policy("sandbox", docker)));
    team.admin().await(id, "preparing");
    say(
        id,
        WorkspaceReady.newBuilder()
            .setBaseCommit(base)
            .setBaseRef("refs/heads/main")
            .setBranch("agent/" + id)
            .build(),
        new SandboxStarting(1),
        SandboxStarted.newBuilder().setSandbox(1).setRuntime("docker").build());
    team.admin().await(id, "running");
  }

  /** Has the run finished, and reports its change. */
  void capture(String id, String tree, BlobRef pack) throws IOException {
    team.admin().finish(id);
    say(id, new SandboxRemoved(1, "finished"), captured(tree, pack));
  }

  static ChangeCaptured captured(String tree, BlobRef pack) {
    return ChangeCaptured.newBuilder().setTree(tree).setPack(pack).build();
  }

  /** Stages the pack of a change. */
  BlobRef stagePack(Repo repo, String base, String tree) throws IOException {
    ByteArrayOutputStream pack = new ByteArrayOutputStream();
    try (Git git = Git.open(repo.folder().toFile());
        ObjectReader reader = git.getRepository().newObjectReader()) {
      ChangePack.write(
          reader, Optional.of(ObjectId.fromString(base)), ObjectId.fromString(tree), pack);
    }
    BlobRef blob = new BlobRef(Digest.of(pack.toByteArray()).toString(), (long) pack.size());
    put(key("staging/" + NAME, blob), pack.toByteArray());
    return blob;
  }

  static String key(String area, BlobRef blob) {
    return "team/" + area + "/v1/sha256/" + blob.getDigest().replace("sha256:", "");
  }

  void put(String key, byte[] bytes) {
    s3.putObject(it -> it.bucket(ObjectStore.BUCKET).key(key), RequestBody.fromBytes(bytes));
  }

  S3Client s3() {
    return s3;
  }

  /** Reports events under its own name. */
  void say(String id, SpecificRecord... bodies) throws IOException {
    Run run = run(id);
    for (SpecificRecord body : bodies) {
      report(id, Events.next(run, body, Writer.node(NAME), Instant.now()));
    }
  }

  /** An event that is well formed in every way, under any name. */
  RunEvent event(String id, SpecificRecord body, String by) throws IOException {
    return Events.next(run(id), body, by, Instant.now());
  }

  void report(String key, Object report) throws IOException {
    String topic = Topics.node(NAME);
    Letter letter = codec.letter(topic, key.getBytes(UTF_8), "any", new NodeReport(report));
    write(topic, key, letter.value());
  }

  void write(String topic, String key, byte[] value) throws IOException {
    try {
      producer.send(new ProducerRecord<>(topic, key, value)).get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(e.getCause());
    }
  }

  @Override
  public void close() {
    pulse.shutdownNow();
    producer.close(Duration.ZERO);
    s3.close();
  }

  private Run run(String id) throws IOException {
    return Fold.replay(log.read().get(id)).orElseThrow();
  }

  private void beat() {
    try {
      report(NAME, new Heartbeat(Instant.now(), List.of("docker"), Map.of(), 8));
      report(NAME, new WorkspaceHeartbeat());
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
