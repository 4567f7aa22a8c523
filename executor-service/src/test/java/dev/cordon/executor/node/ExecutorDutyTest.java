package dev.cordon.executor.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Story;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutorDutyTest {
  @Test
  void onlyAClearedCommandIsExecuted() {
    Story story = Story.external().requested("undecided").held("held");
    story.requested("running").decided("running", Decision.allow).started("running");
    story.requested("cleared").decided("cleared", Decision.allow);

    assertThat(ExecutorDuty.owed(story.run(), true))
        .containsExactly(new ExecutorDuty.Execute("cleared"));
  }

  @Test
  void anAgentsCommandWaitsForTheSetUp() {
    Task.Builder task = Task.newBuilder().setAgent("external").setSetup(List.of("install"));
    Story story = new Story(task).admitted().prepared().requested("c").decided("c", Decision.allow);
    assertThat(ExecutorDuty.owed(story.run(), true)).isEmpty();

    assertThat(ExecutorDuty.owed(story.stepExits(0).run(), true))
        .containsExactly(new ExecutorDuty.Execute("c"));
  }

  @Test
  void aSandboxThatThisProcessDoesNotHaveIsRemovedAndThenReplaced() {
    Story story = Story.external().requested("c").decided("c", Decision.allow);

    assertThat(ExecutorDuty.owed(story.run(), false)).containsExactly(new ExecutorDuty.Remove(1));
    assertThat(ExecutorDuty.owed(story.unsandboxed().run(), false))
        .containsExactly(new ExecutorDuty.Start(2));
  }

  @Test
  void anEndedRunStartsNothing() {
    Story story =
        Story.external()
            .requested("c")
            .decided("c", Decision.allow)
            .then(new RunCancelled(), "admin");

    assertThat(ExecutorDuty.owed(story.run(), true)).containsExactly(new ExecutorDuty.Remove(1));
    assertThat(ExecutorDuty.owed(story.unsandboxed().run(), false)).isEmpty();
  }
}
