package dev.cordon.gateway.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ConversationOpened;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.DeliveryStarted;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.NodeOutput;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Story;
import dev.cordon.schemas.run.Writer;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private final Story story = Story.external().requested("c");
  private final Optional<Run> run = Optional.of(story.run());
  private final SandboxRemoved removed = new SandboxRemoved(1, "gone");

  @Test
  void aNodeSpeaksOfItsOwnRun() {
    assertThat(Admission.objection("n1", story.event(removed, Story.NODE), run)).isEmpty();
  }

  @Test
  void aNodeCannotDecideOrInstruct() {
    for (SpecificRecord body :
        List.of(
            new ActionDecided("c", Decision.allow, "", "", null, List.of()),
            new AgentContinued(1, "go on"),
            new DeliveryStarted(Story.TREE))) {
      assertThat(Admission.objection("n1", story.event(body, Story.NODE), run).orElseThrow())
          .contains("not a node's kind");
    }
  }

  @Test
  void aNodeCannotSpeakAsAnotherOrOfAnothersRun() {
    assertThat(Admission.objection("n2", story.event(removed, Story.NODE), run).orElseThrow())
        .contains("another writer");
    assertThat(
            Admission.objection("n2", story.event(removed, Writer.node("n2")), run).orElseThrow())
        .contains("not assigned");
  }

  @Test
  void whatOtherServicesCouldNotReadIsNotCopied() {
    ChangeCaptured.Builder capture =
        ChangeCaptured.newBuilder().setTree(Story.TREE).setPack(Story.BLOB);
    assertThat(Admission.objection("n1", story.event(capture.build(), Story.NODE), run)).isEmpty();
    Artifact outside = new Artifact("a", new BlobRef("../../token", 1L));
    WorkspaceReady.Builder ready = WorkspaceReady.newBuilder().setBranch("agent/r");

    Map.<SpecificRecord, String>of(
            ChangeCaptured.newBuilder(capture).setTree("HEAD").build(),
            "no git id",
            ChangeCaptured.newBuilder(capture).setArtifacts(List.of(outside)).build(),
            "no digest",
            WorkspaceReady.newBuilder(ready).setBranch("main").build(),
            "not the run's branch",
            WorkspaceReady.newBuilder(ready).setBaseCommit("main").build(),
            "no commit",
            new ConversationOpened("agent.1", "--yolo"),
            "an option",
            new RunFailed(new Failure("<b>", "")),
            "no word")
        .forEach(
            (body, fault) ->
                assertThat(
                        Admission.objection("n1", story.event(body, Story.NODE), run).orElseThrow())
                    .contains(fault));
  }

  @Test
  void aNodesTimeGoesOnTheRecordOnlyIfItIsNearlyRight() {
    RunEvent event = story.event(removed, Story.NODE);

    assertThat(Admission.onTime(event, story.now().plusSeconds(1))).isEqualTo(event);
    for (Instant now : List.of(story.now().minusSeconds(3600), story.now().plusSeconds(3600))) {
      assertThat(Admission.onTime(event, now).getAt()).isEqualTo(now);
    }
  }

  @Test
  void outputIsCopiedOnlyForANodesOwnRunEpochAndClearedCommand() {
    assertThat(objection("n1", 1, "c").orElseThrow()).contains("cleared to run");
    story.decided("c", Decision.allow);

    assertThat(objection("n1", 1, "c")).isEmpty();
    assertThat(objection("n1", 1, "other").orElseThrow()).contains("no such command");
    assertThat(objection("n2", 1, "c").orElseThrow()).contains("not assigned");
    assertThat(objection("n1", 2, "c").orElseThrow()).contains("not assigned");
    story.then(new NodeLost("n1", "silent"), "gateway");
    assertThat(objection("n1", 1, "c").orElseThrow()).contains("not assigned");
  }

  @Test
  void nothingIsAddedToOutputOnceItsCommandHasEnded() {
    story.decided("c", Decision.allow).started("c");
    assertThat(Admission.isTimely(output("c"), story.run())).isTrue();

    story.then(Story.exit("c", 0), Story.NODE);

    assertThat(Admission.isTimely(output("c"), story.run())).isFalse();
  }

  private Optional<String> objection(String node, int epoch, String command) {
    return Admission.objection(
        node, new NodeOutput(epoch, output(command)), Optional.of(story.run()));
  }

  private RunOutput output(String command) {
    ByteBuffer data = ByteBuffer.allocate(1);
    return new RunOutput(
        "r", story.now(), new OutputChunk(command, 0, OutputStreamName.stdout, 0L, data));
  }
}
