package dev.cordon.gateway.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.LeaseEnded;
import dev.cordon.schemas.avro.LeaseSet;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.SnapshotKind;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceTerms;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Story;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LeaseDutyTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Instant END = Story.START.plus(MINUTE);

  private final LeaseDuty duty = new LeaseDuty();

  @Test
  void anExtensionThatComesFirstBeatsTheTimeOut() {
    Story story = leased(false);
    assertThat(duty.owed(story.run(), END.minusMillis(1))).isEmpty();
    assertThat(duty.owed(story.run(), END)).containsExactly(new LeaseEnded(2, true));

    story.after(MINUTE).then(new LeaseSet(2, END.plus(MINUTE), false), "admin");

    assertThat(story.refusal(new LeaseEnded(2, true), "admin")).contains("not the next");
    assertThat(story.refusal(new LeaseEnded(3, true), "admin")).contains("not up");
  }

  @Test
  void aKillWithdrawsAQuestionAndSignalsACommandOnce() {
    Story story =
        leased(false)
            .held("asks")
            .requested("runs")
            .decided("runs", Decision.allow)
            .started("runs");
    story.then(new LeaseEnded(2, false), "admin");
    assertThat(story.refusal(new LeaseSet(3, END, false), "admin")).contains("has ended");
    assertThat(duty.owed(story.run(), Story.START)).containsExactly(new FinishRequested());
    story.then(new FinishRequested(), "admin");

    List<SpecificRecord> kills = duty.owed(story.run(), Story.START);
    kills.forEach(kill -> story.then(kill, "admin"));

    assertThat(kills).hasSize(2);
    assertThat(story.run().approvals().hasOpen()).isFalse();
    assertThat(duty.owed(story.run(), Story.START)).isEmpty();
  }

  @Test
  void aPauseThatFailsAtTheTimeOutIsNotTriedForEver() {
    Story story = leased(true).after(MINUTE);
    assertThat(duty.owed(story.run(), END)).containsExactly(new PauseRequested(1));

    assertThat(duty.owed(pause(story, null).run(), END)).containsExactly(new LeaseEnded(2, true));
  }

  @Test
  void aResumedRunHasNoOldDeadlineAndKeepsItsPreviews() {
    Story story = leased(false);
    story.then(
        PreviewOpened.newBuilder()
            .setPreview("p")
            .setPort(3000)
            .setSecretDigest("d")
            .setExpiresAt(END.plus(MINUTE))
            .build(),
        "admin");

    Run run = pause(story, "root").then(new RunResumed(2, null), "admin").run();

    assertThat(run.keeping().lease().endsAt()).isEmpty();
    assertThat(run.previews().find("p").orElseThrow().endedFor(run, END)).isEmpty();
  }

  private static Story leased(boolean pauses) {
    return new Story(Task.newBuilder().setAgent("external"))
        .admitted(
            WorkspaceTerms.newBuilder().setPersistent(true).setExpiresAfterMs(MINUTE.toMillis()),
            SandboxTerms.newBuilder().setPreviewPorts(List.of(3000)))
        .prepared()
        .then(new LeaseSet(1, END, pauses), "admin");
  }

  private static Story pause(Story story, @Nullable String root) {
    story.then(new PauseRequested(1), "admin").unsandboxed();
    return story.then(
        SnapshotTaken.newBuilder()
            .setNumber(1)
            .setKind(SnapshotKind.pause)
            .setSeq(story.run().events())
            .setRoot(root)
            .build(),
        Story.NODE);
  }
}
