package dev.cordon.gateway.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Story;
import dev.cordon.schemas.run.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class GatewayDutyTest {
  private final GatewayDuty duty = new GatewayDuty();

  @Test
  void stepsComeInOrderAndAFailedCheckStopsNothing() {
    Story story = scripted();
    List<String> texts = new ArrayList<>();
    while (!owed(story).isEmpty()) {
      CommandRequested next = (CommandRequested) owed(story).get(0);
      texts.add(next.getText());
      story.stepExits(next.getKind() == CommandKind.check ? 1 : 0);
    }

    assertThat(texts).containsExactly("install", "edit", "lint", "test");
    assertThat(story.run().state()).isEqualTo(RunState.capturing);
  }

  @Test
  void aFailedSetUpOrCommandFailsTheRun() {
    assertThat(failure(scripted().stepExits(1)).getCause()).isEqualTo("setup_failed");
    assertThat(failure(scripted().stepExits(0).stepExits(2)))
        .isEqualTo(new Failure("command_failed", "`edit`: exited with 2"));
  }

  @Test
  void withoutADecisionACommandEndsAsNotStarted() {
    Story story = Story.external().requested("c").after(GatewayDuty.DECISION_DEADLINE);
    assertThat(owed(story)).isEmpty();

    story.after(Duration.ofSeconds(1));
    story.then(owed(story).get(0), Writer.service("gateway"));

    assertThat(story.stateOf("c")).isEqualTo(CommandState.not_started);
  }

  @Test
  void aRunTimesOutAtWorkButNotInReview() {
    Duration tooLong = Story.RUN_TIMEOUT.plusSeconds(1);

    assertThat(failure(Story.external().after(tooLong)).getCause()).isEqualTo("run_timeout");
    assertThat(owed(Story.external().inReview().after(tooLong))).isEmpty();
    assertThat(owed(Story.external().after(tooLong).inReview())).isEmpty();
  }

  private static Story scripted() {
    Task.Builder task =
        Task.newBuilder()
            .setSetup(List.of("install"))
            .setCommands(List.of("edit"))
            .setChecks(List.of("lint", "test"));
    return new Story(task).admitted().prepared();
  }

  private List<SpecificRecord> owed(Story story) {
    return duty.owed(story.run(), story.now());
  }

  private Failure failure(Story story) {
    return ((RunFailed) owed(story).get(0)).getFailure();
  }
}
