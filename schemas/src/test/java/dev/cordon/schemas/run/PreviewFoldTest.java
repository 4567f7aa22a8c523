package dev.cordon.schemas.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.PreviewCheckedOut;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.PreviewRemoved;
import dev.cordon.schemas.avro.PreviewStarted;
import dev.cordon.schemas.avro.PreviewStopped;
import dev.cordon.schemas.avro.RunCancelled;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewFoldTest {
  private static final Instant EXPIRY = Story.START.plus(Duration.ofMinutes(5));

  @Test
  void onlyAPortOfThePolicyOpens() {
    assertThat(Story.external().refusal(live("p").setPort(3001).build(), "admin"))
        .contains("preview_ports");
  }

  @Test
  void aUrlEndsAtItsExpiryAndWhenTheWorkIsDone() {
    Story story = Story.external().then(live("p").build(), "admin");
    Preview preview = story.run().previews().find("p").orElseThrow();

    assertThat(preview.endedFor(story.run(), EXPIRY.minusMillis(1))).isEmpty();
    assertThat(preview.endedFor(story.run(), EXPIRY)).contains("it expired");
    assertThat(preview.endedFor(story.inReview().run(), Story.START)).contains("the work is done");
  }

  @Test
  void aReviewShowsOnlyItsOwnTreeAndNeverTheRunsSandbox() {
    Story story = Story.external();
    assertThat(story.refusal(ofReview("p").build(), "admin")).contains("not in review");

    story.inReview();

    assertThat(story.refusal(live("p").build(), "admin")).contains("in_review");
    assertThat(story.refusal(ofReview("p").setTree("2".repeat(40)).build(), "admin"))
        .contains("not the tree");
  }

  @ParameterizedTest
  @ValueSource(strings = {"denied", "unheard-of"})
  void aReviewRunsNoCommandThatWasNotCleared(String command) {
    Story story = Story.external().requested("denied").decided("denied", Decision.deny).inReview();

    assertThat(story.refusal(ofReview("p").setCommands(List.of(command)).build(), "admin"))
        .contains("was cleared");
  }

  @Test
  void aReviewHasThreeSandboxesAtMost() {
    Story story = Story.external().inReview();
    List.of("a", "b", "c").forEach(id -> story.then(ofReview(id).build(), "admin"));

    assertThat(story.refusal(ofReview("d").build(), "admin")).contains("close one");
    story.then(new PreviewClosed("a", "enough"), "admin").then(ofReview("d").build(), "admin");
  }

  @Test
  void cleanUpWaitsUntilNothingIsLeftOfAPreview() {
    Story story =
        Story.external()
            .inReview()
            .then(ofReview("p").build(), "admin")
            .then(new PreviewCheckedOut("p"), Story.NODE)
            .then(new RunCancelled(), "admin")
            .then(new PreviewClosed("p", "the run ended"), "gateway");

    assertThat(story.refusal(new PreviewStarted("p"), Story.NODE)).contains("next step");
    assertThat(story.refusal(new PreviewRemoved("p"), Story.NODE)).contains("next step");
    assertThat(story.then(new PreviewStopped("p"), Story.NODE).run().awaitsRemoval()).isFalse();
    assertThat(story.then(new PreviewRemoved("p"), Story.NODE).run().awaitsRemoval()).isTrue();
  }

  private static PreviewOpened.Builder live(String id) {
    return PreviewOpened.newBuilder()
        .setPreview(id)
        .setPort(3000)
        .setSecretDigest("d")
        .setExpiresAt(EXPIRY);
  }

  private static PreviewOpened.Builder ofReview(String id) {
    return live(id).setTree(Story.TREE);
  }
}
