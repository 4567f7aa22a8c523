package dev.cordon.review.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.Parent;
import dev.cordon.schemas.avro.ReportFormat;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.ReviewTerms;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TestCase;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Story;
import dev.cordon.schemas.run.Validation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private final TaskAccepted.Builder accepted =
      TaskAccepted.newBuilder()
          .setTask(
              Task.newBuilder().setSetup(List.of("npm ci")).setChecks(List.of("npm test")).build())
          .setTaskDigest("digest");

  @ParameterizedTest
  @CsvSource({
    "0, 1, 0, reproduced",
    "0, 0, 1, not_reproduced",
    "1, 0, 0, not_reproduced",
    "1, 1, 2, reproduced"
  })
  void theVerdictComparesTheRunWithTheRoomThatHasItsChange(
      int own, int before, int after, Reproduction verdict) {
    Story run = validated(own);

    ValidationEnded end = compare(run, ran(room(run, false), before), ran(room(run, true), after));

    assertThat(end.getVerdict()).isEqualTo(verdict);
    assertThat(end.getChecks().get(0).getBefore().orElseThrow().getPassed()).isEqualTo(before == 0);
    assertThat(Validation.isAwaited(run.run())).isTrue();
    assertThat(Validation.isAwaited(run.then(end, "review").run())).isFalse();
  }

  @Test
  void testsThatAreFixedOrBrokenAreNamedAndOneThatTheRunHidCounts() {
    Story run = validated(0, "old");

    ValidationEnded end =
        compare(
            run, ran(room(run, false), 0, "old", "date"), ran(room(run, true), 0, "old", "cart"));

    assertThat(end.getFixedTests()).containsExactly("date");
    assertThat(end.getBrokenTests()).containsExactly("cart");
    assertThat(end.getReason()).startsWith("Not reproduced: the test 'cart'");
  }

  @Test
  void aChangeThatBreaksTheSetUpIsNotReproduced() {
    Story run = validated(0);
    Story after =
        room(run, true)
            .stepExits(1)
            .then(new RunFailed(new Failure("setup_failed", "")), "gateway");

    assertThat(compare(run, ran(room(run, false), 0), after).getReason())
        .isEqualTo("Not reproduced: with the change, 'npm ci' exited with 1 in the clean room.");
  }

  @Test
  void aRoomThatWasCancelledOrIsAnothersProvesNothing() {
    Story run = validated(0);

    assertThat(List.of(room(run, true).then(new RunCancelled(), "admin"), run))
        .map(after -> compare(run, ran(room(run, false), 0), after).getVerdict())
        .containsOnly(Reproduction.inconclusive);
  }

  @Test
  void aForksRoomHasItsParentsSetUpAndAuthors() {
    accepted.setParent(
        Parent.newBuilder()
            .setRun("p")
            .setSnapshot(1)
            .setRoot("root")
            .setPolicy(Story.BLOB)
            .setSetup(List.of("earlier"))
            .setAuthors(List.of("sam"))
            .build());

    Story room = room(validated(0), true);

    assertThat(room.run().task().getSetup()).containsExactly("earlier", "npm ci");
    assertThat(room.run().authors()).startsWith("admin", "sam");
  }

  private Story validated(int exit, String... failing) {
    Story story =
        new Story("r", accepted.build())
            .admitted(ReviewTerms.newBuilder().setValidate(true))
            .prepared();
    return ran(story, exit, failing).then(CleanRooms.request(story.run()), "review");
  }

  private static Story room(Story run, boolean withChange) {
    TaskAccepted task =
        CleanRooms.task(run.run(), run.run().round().validation().orElseThrow(), withChange);
    return new Story(task.getTask().getId().orElseThrow(), task).admitted().prepared();
  }

  private static Story ran(Story story, int exit, String... failing) {
    while (!Script.isSetUp(story.run())) {
      story.stepExits(0);
    }
    TestReport report =
        TestReport.newBuilder()
            .setFormat(ReportFormat.tap)
            .setFailures(Stream.of(failing).map(name -> new TestCase("", name, "")).toList())
            .build();
    TestResults tests =
        TestResults.newBuilder().setFailed(failing.length).setReports(List.of(report)).build();
    return story
        .stepExits(exit)
        .recorded(
            ChangeCaptured.newBuilder(), ChangeRecorded.newBuilder().setFiles(1).setTests(tests));
  }

  private static ValidationEnded compare(Story run, Story before, Story after) {
    return Comparison.of(
        run.run(), run.run().round().validation().orElseThrow(), before.run(), after.run());
  }
}
