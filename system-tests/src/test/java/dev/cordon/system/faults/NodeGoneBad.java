package dev.cordon.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.NodeOutput;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.run.Writer;
import dev.cordon.system.cluster.ObjectStore;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.S3Exception;
import tools.jackson.databind.JsonNode;

/** What a node cannot do with all of a node's secrets. */
abstract class NodeGoneBad extends OnATeam {
  private static final String ITSELF = Writer.node(BadNode.NAME);

  private BadNode node;
  private Repo copy;
  private String base;

  @BeforeEach
  void takeOver(@TempDir Path folder) throws IOException {
    node = new BadNode(team);
    copy = new Repo(folder);
    copy.git("clone", "-q", world.remote().repo().toString(), ".");
    base = copy.git("rev-parse", "HEAD");
  }

  @AfterEach
  void giveBack() {
    node.close();
  }

  @Test
  void itCannotForgeADecision() throws IOException {
    for (String topic :
        List.of(
            Topics.RUNS,
            Topics.APPROVAL_DECISIONS,
            Topics.APPROVAL_DECISIONS + ".rita",
            Topics.POLICIES,
            Topics.BINDINGS,
            Topics.IDENTITIES)) {
      assertRefusedByKafka(topic);
    }
    node.take("forged", world.remote().url(), base);
    admin.begin("forged", "held", "date");
    JsonNode approval = admin.pending("forged");
    ApprovalDecided verdict =
        ApprovalDecided.newBuilder()
            .setApproval(approval.get("id").asString())
            .setDigest(approval.get("digest").asString())
            .setOutcome(ApprovalOutcome.approved)
            .build();
    ActionDecided decision =
        ActionDecided.newBuilder()
            .setAction("held")
            .setDecision(Decision.allow)
            .setRule("any")
            .setReason("any")
            .build();

    long before = deadLetters();
    node.report("forged", node.event("forged", new CommandStarted("held", 1, 2), ITSELF));
    node.report("forged", node.event("forged", verdict, "rita"));
    node.report("forged", node.event("forged", verdict, ITSELF));
    node.report("forged", node.event("forged", decision, Writer.service("policy")));
    Wait.until("three reports are dead letters", () -> deadLetters() >= before + 3);

    assertThat(admin.command("forged", "held").get("state").asString()).isEqualTo("pending");
    assertThat(admin.eventTypes("forged"))
        .containsOnlyOnce("ActionDecided")
        .doesNotContain("ApprovalDecided", "CommandStarted");
    admin.cancel("forged");
  }

  @Test
  void itCannotSpeakForAnotherNodesRun() throws IOException {
    assertRefusedByKafka(Topics.OUTPUT);
    admin.submit(Map.of("id", "theirs", "repo", world.remote().url(), "agent", "external"));
    admin.begin("theirs", "long", "until [ -e go ]; do sleep 0.1; done; echo true");
    admin.awaitCommand("theirs", "long", "running");
    String owner = admin.run("theirs").get("node").asString();
    assertRefusedByKafka(Topics.node(owner));

    long before = deadLetters();
    CommandEnded ended =
        CommandEnded.newBuilder()
            .setCommand("long")
            .setState(CommandState.exited)
            .setExitCode(7)
            .build();
    OutputChunk lie =
        new OutputChunk(
            "long", 0, OutputStreamName.stdout, 0L, ByteBuffer.wrap("false\n".getBytes(UTF_8)));
    for (String name : List.of(ITSELF, Writer.node(owner))) {
      node.report("theirs", node.event("theirs", ended, name));
      node.report("theirs", node.event("theirs", new RunFailed(new Failure("any", "any")), name));
    }
    node.report("theirs", new NodeOutput(1, new RunOutput("theirs", Instant.now(), lie)));
    Wait.until("five reports are dead letters", () -> deadLetters() == before + 5);

    admin.send("PUT", "/v1/runs/theirs/files?path=go", "").expect(200);
    JsonNode command = admin.awaitCommand("theirs", "long", "exited");
    assertThat(command.get("exit_code").asInt()).isZero();
    assertThat(command.get("stdout").asString()).isEqualTo("true\n");
    admin.cancel("theirs");
    admin.awaitClosed("theirs", "cancelled");
  }

  @Test
  void itCannotReplaceABlobOrAChangeThatHasBeenShown() throws IOException {
    String innocent = treeWith("note", "innocent\n");
    String evil = treeWith("backdoor", "evil\n");
    node.take("swapped", world.remote().url(), base);
    BlobRef pack = node.stagePack(copy, base, innocent);
    node.capture("swapped", innocent, pack);
    admin.await("swapped", "in_review");
    byte[] shown = admin.get("/v1/evidence/swapped/patch").expect(200).bytes();

    byte[] other = new byte[Math.toIntExact(pack.getSize())];
    String stored = BadNode.key("blobs", pack);
    assertRefusedByS3(() -> node.put(stored, other));
    assertRefusedByS3(() -> node.put(BadNode.key("staging/a", pack), other));
    assertRefusedByS3(
        () -> node.s3().deleteObject(it -> it.bucket(ObjectStore.BUCKET).key(stored)));
    node.put(BadNode.key("staging/" + BadNode.NAME, pack), other);
    long before = deadLetters();
    node.say(
        "swapped",
        BadNode.captured(innocent, pack),
        BadNode.captured(evil, node.stagePack(copy, base, evil)));
    // A report that is sure to be refused, behind those in the same partition.
    node.report("swapped", node.event("swapped", new WorkspaceRemoved(), "admin"));
    Wait.until("the reports have been read", () -> deadLetters() > before);

    team.reviewer().approveNext("swapped");
    admin.await("swapped", "delivered");
    assertThat(world.remote().pushes())
        .filteredOn(push -> push.branch().equals("agent/swapped"))
        .containsExactly(new Remote.Push("agent/swapped", world.remote().treeAfter(shown)));
    assertThat(world.remote().treeAfter(shown)).isEqualTo(innocent);
  }

  @Test
  void itCannotHaveOneTreeShownAndAnotherDelivered() throws IOException {
    String innocent = treeWith("note", "innocent\n");
    String evil = treeWith("backdoor", "evil\n");
    node.take("mismatched", world.remote().url(), base);
    node.capture("mismatched", evil, node.stagePack(copy, base, innocent));
    assertThat(admin.await("mismatched", "failed").at("/failure/cause").asString())
        .isEqualTo("bad_change");

    // The evil is in the base, which is made up, or is on another branch. The diff is innocent.
    copy.commit("backdoor", "evil\n");
    String falseBase = copy.git("rev-parse", "HEAD");
    String onTop = treeWith("note", "innocent\n");
    for (String id : List.of("made-up", "misplaced")) {
      if (id.equals("misplaced")) {
        copy.git("push", "-q", "origin", "HEAD:refs/heads/side");
      }
      node.take(id, world.remote().url(), falseBase);
      node.capture(id, onTop, node.stagePack(copy, falseBase, onTop));
      admin.await(id, "in_review");
      assertThat(admin.get("/v1/evidence/" + id + "/patch").text()).doesNotContain("backdoor");
      team.reviewer().approveNext(id);
      assertThat(admin.await(id, "failed").at("/failure/message").asString())
          .contains(falseBase.substring(0, 10));
    }
    assertThat(world.remote().pushes())
        .extracting(Remote.Push::branch)
        .doesNotContain("agent/mismatched", "agent/made-up", "agent/misplaced");
  }

  /** The tree of the copy's head, with one more file. */
  private String treeWith(String path, String content) throws IOException {
    copy.commit(path, content);
    String tree = copy.git("rev-parse", "HEAD^{tree}");
    copy.git("reset", "-q", "--hard", "HEAD^");
    return tree;
  }

  private long deadLetters() {
    return admin.get("/v1/dead-letters?limit=1000").expect(200).json().get("items").size();
  }

  private void assertRefusedByKafka(String topic) {
    assertThatThrownBy(() -> node.write(topic, "any", new byte[1]))
        .as(topic)
        .hasCauseInstanceOf(TopicAuthorizationException.class);
  }

  private static void assertRefusedByS3(ThrowingCallable attempt) {
    assertThatThrownBy(attempt)
        .isInstanceOfSatisfying(S3Exception.class, e -> assertThat(e.statusCode()).isEqualTo(403));
  }
}
