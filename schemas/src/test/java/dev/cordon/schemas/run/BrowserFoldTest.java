package dev.cordon.schemas.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.BrowserDriven;
import dev.cordon.schemas.avro.BrowserVerb;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskScreenshots;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BrowserFoldTest {
  private static final String GATEWAY = Writer.service("gateway");

  @Test
  void whoeverDrivesTheBrowserIsAnAuthorAndNobodyDrivesItAfterTheFinish() {
    Story story = Story.external().then(click(1), "dora");
    assertThat(story.run().authors()).contains("dora");
    assertThat(story.refusal(click(3), "dora")).contains("next number");
    assertThat(story.refusal(click(2), Story.NODE)).contains("only an external agent");
    story.then(new FinishRequested(), "dora");
    assertThat(story.refusal(click(2), "dora")).contains("told to finish");
  }

  @Test
  void theSandboxStaysUntilTheTasksScreenshotsAreTakenOrHaveFailed() {
    TaskScreenshots pages = new TaskScreenshots(3000, List.of("/"), "1280x800", false, null);
    Story story =
        new Story(Task.newBuilder().setAgent("external").setScreenshots(List.of(pages)))
            .admitted()
            .prepared();
    ScreenshotTaken failed =
        new ScreenshotTaken(1, true, "http://localhost:3000/", "1280x800", null, "denied");
    assertThat(story.refusal(failed, GATEWAY)).contains("awaits no screenshot");

    story.then(new FinishRequested(), "admin");
    Script.Step browser = (Script.Step) Script.next(story.run());
    story.then(
        CommandRequested.newBuilder()
            .setCommand(browser.id())
            .setKind(browser.kind())
            .setText(browser.text())
            .setCwd("/")
            .setTimeoutMs(0)
            .build(),
        GATEWAY);
    story.then(
        ActionDecided.newBuilder()
            .setAction(browser.id())
            .setDecision(Decision.deny)
            .setRule("r")
            .setReason("no")
            .build(),
        Writer.service("policy"));
    assertThat(Script.next(story.run()))
        .isEqualTo(new Script.Screenshot(pages, "/", Optional.of(browser.id())));
    assertThat(story.run().wantsSandbox()).isTrue();
    assertThat(story.refusal(failed, "admin")).contains("awaits no screenshot");

    story.then(failed, GATEWAY);
    assertThat(story.run().state()).isEqualTo(RunState.capturing);
    assertThat(story.run().warnings())
        .containsExactly("Round 1's screenshot of http://localhost:3000/ at 1280x800: denied");
  }

  private static BrowserDriven click(int number) {
    return new BrowserDriven(number, BrowserVerb.click, "#go");
  }
}
