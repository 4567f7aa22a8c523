package dev.cordon.gateway.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.blob.Staging;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.SnapshotKind;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceTerms;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Story;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class BucketUploadsTest {
  private static final String ROOT = "0".repeat(32) + "-0-0-" + "0".repeat(64);

  private final Story story =
      new Story(Task.newBuilder().setAgent("external"))
          .admitted(WorkspaceTerms.newBuilder().setCheckpoints(true), SandboxTerms.newBuilder())
          .prepared();
  private final List<BlobRef> taken = new ArrayList<>();
  private Optional<IOException> fault = Optional.empty();

  @Test
  void everyBlobOfACaptureIsTaken() throws Exception {
    take(
        capture(blob("pack"))
            .setArtifacts(
                List.of(new Artifact("a", blob("artifact")), new Artifact("b", blob("pack"))))
            .setLfsObjects(List.of(blob("lfs")))
            .setLeftOut(blob("left out"))
            .build());
    assertThat(taken)
        .containsExactly(blob("pack"), blob("artifact"), blob("lfs"), blob("left out"));
  }

  /**
   * A new field has to be taken too, unless it is known that no node reports stored bytes in it.
   */
  @Test
  void noFieldThatNamesABlobIsOverlooked() {
    assertThat(
            RunEvent.getClassSchema().getField("body").schema().getTypes().stream()
                .flatMap(
                    kind ->
                        kind.getFields().stream()
                            .filter(field -> namesABlob(field.schema()))
                            .map(field -> kind.getName() + "." + field.name())))
        .containsExactlyInAnyOrder(
            "ChangeCaptured.pack",
            "ChangeCaptured.artifacts",
            "ChangeCaptured.lfs_objects",
            "ChangeCaptured.left_out",
            // Digests of bytes that are not kept.
            "CommandRequested.inputs",
            "CommandEnded.input",
            "FileWritten.content",
            // No node's kinds of event.
            "TaskAccepted.parent",
            "TaskAccepted.validates",
            "RunAdmitted.policy",
            "ChangeRecorded.patch",
            "ChangeRecorded.all_paths",
            "RunClosed.attestation",
            "RunClosed.bundle",
            "ScreenshotTaken.image");
  }

  @Test
  void aRefusedChangeEndsTheRunWithItsCause() {
    finish();
    fault = Optional.of(new Staging.Refused("it is false"));
    assertThatThrownBy(() -> take(capture(blob("pack")).build())).isInstanceOf(Unreadable.class);
    assertThat(story.run().failure().orElseThrow().getCause()).isEqualTo("blob_refused");
    assertThat(story.run().awaitsRemoval()).isTrue();
  }

  @Test
  void aBlobThatIsTooLargeOrHasNoDigestIsRefusedUnread() {
    for (BlobRef blob :
        List.of(
            new BlobRef(blob("").getDigest(), Long.MAX_VALUE),
            new BlobRef(blob("").getDigest(), -1L),
            new BlobRef("../other", 1L))) {
      assertThatThrownBy(() -> take(capture(blob).build())).isInstanceOf(Unreadable.class);
    }
    assertThat(taken).isEmpty();
    assertThat(story.run().hasEnded()).as("no capture was awaited").isFalse();
  }

  @Test
  void anOutageIsLeftToBeTriedAgain() {
    finish();
    fault = Optional.of(new IOException("S3 is down"));
    assertThatThrownBy(() -> take(capture(blob("pack")).build())).isSameAs(fault.get());
    assertThat(story.run().hasEnded()).isFalse();
  }

  @Test
  void aRunGoesOnWithoutARefusedSnapshot() {
    fault = Optional.of(new Staging.Refused("it is missing"));
    assertThatThrownBy(() -> take(snapshot())).isInstanceOf(Unreadable.class);
    assertThat(story.run().keeping().holdsCommands()).isFalse();
    assertThat(story.run().keeping().snapshot(1)).isEmpty();
    assertThat(story.run().warnings()).contains("A snapshot was not taken: it is missing");
  }

  private void take(SpecificRecord report) throws IOException, InterruptedException {
    new BucketUploads(
            (node, blob) -> {
              failIfTold();
              taken.add(blob);
            },
            (node, run, root) -> failIfTold(),
            id -> Optional.of(story.run()),
            (run, body) -> new Outcome.Accepted(story.then(body, "service:gateway").run()))
        .take("n1", story.event(report, Story.NODE));
  }

  private void failIfTold() throws IOException {
    if (fault.isPresent()) {
      throw fault.get();
    }
  }

  private void finish() {
    story.then(snapshot(), Story.NODE).then(new FinishRequested(), "admin").unsandboxed();
  }

  private SnapshotTaken snapshot() {
    return SnapshotTaken.newBuilder()
        .setNumber(1)
        .setKind(SnapshotKind.start)
        .setSeq(story.run().events())
        .setRoot(ROOT)
        .build();
  }

  private static ChangeCaptured.Builder capture(BlobRef pack) {
    return ChangeCaptured.newBuilder().setTree(Story.TREE).setPack(pack);
  }

  private static BlobRef blob(String text) {
    return new BlobRef(Digest.of(text).toString(), (long) text.length());
  }

  private static boolean namesABlob(Schema schema) {
    Stream<Schema> parts =
        switch (schema.getType()) {
          case RECORD -> schema.getFields().stream().map(Schema.Field::schema);
          case UNION -> schema.getTypes().stream();
          case ARRAY -> Stream.of(schema.getElementType());
          case MAP -> Stream.of(schema.getValueType());
          default -> Stream.empty();
        };
    return schema.getName().equals("BlobRef") || parts.anyMatch(BucketUploadsTest::namesABlob);
  }
}
