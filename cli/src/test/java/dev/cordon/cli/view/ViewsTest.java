package dev.cordon.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class ViewsTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Screen screen = new Screen(bytes, true, false);
  private final Timeline timeline = new Timeline(screen);

  @Test
  void aTerminalIsSparedBinaryDataButNotTheFileAfterIt() throws IOException {
    String patch =
        "diff --git a/x b/x\nGIT binary patch\nliteral 2\nJcmZQz00961\n\ndiff --git a/y b/y\n@@ -0,0 +1 @@\n+GIT binary patch\n+text\n";
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    Screen screen = new Screen(shown, true, false);

    PatchView.show(screen, new ByteArrayInputStream(patch.getBytes(UTF_8)));
    screen.flush();

    assertThat(shown.toString(UTF_8))
        .contains("not shown\ndiff --git a/y", "+text")
        .doesNotContain("Jcm");
  }

  @Test
  void outputIsShownBeforeItsLineEnds() {
    requested("a", "make");
    output("a", "stdout", "compil");
    assertThat(shown()).endsWith("| compil");

    output("a", "stdout", "ing\r");
    output("a", "stdout", "\n\ndone");
    event("CommandEnded", "{'command':'a','state':'exited','exit_code':2,'duration_ms':1250}");

    assertThat(shown().lines())
        .containsExactly(
            "command   $ make",
            "          | compiling",
            "          | ",
            "          | done",
            "          exit 2 after 1.2 s");
  }

  @Test
  void neitherACommandNorItsOutputCanForgeALine() {
    requested("a", "ls\\napproval  approved by admin");
    output("a", "stdout", "\rapproval  approved\033[2K\n");

    assertThat(shown().lines())
        .containsExactly(
            "command   $ ls",
            "          > approval  approved by admin",
            "          | ",
            "          | approval  approved\\e[2K");
  }

  @Test
  void commandsThatOverlapAreToldApart() {
    requested("a", "slow");
    requested("b", "quick");
    output("b", "stdout", "from b");
    output("a", "stderr", "from a\n");

    assertThat(shown()).endsWith("| from b\ncommand   $ slow (continued)\n          | from a\n");
  }

  @Test
  void aDenialNamesItsRule() {
    requested("a", "make deploy");
    event(
        "ActionDecided",
        "{'action':'a','decision':'deny','rule':'make deploy','reason':'not here'}");

    assertThat(shown()).contains("denied: not here", "rule: make deploy");
  }

  @Test
  void aRunInReviewEndsWithItsChangeItsChecksAndWhatToType() {
    new RunView(screen, new Hints("./cordon"))
        .outcome(
            json(
                """
                {'id':'demo','state':'in_review','round':1,
                 'change':{'files':2,'added':3,'removed':1,'paths':[
                   {'path':'new\\nline','from':'old','change':'renamed','added':3,'removed':1}]},
                 'checks':[{'command':'npm test','state':'exited','exit_code':1,'passed':false}]}
                """));

    assertThat(shown())
        .isEqualTo(
            """
            change    2 files, +3 -1
                      renamed  old -> new\\nline  +3 -1
                      and 1 more
            checks    FAILED  npm test  (exit 1)
            state     in review
            next      ./cordon diff demo                  # read the change
                      ./cordon approve demo               # let it out
                      ./cordon reject demo                # or drop it
            """);
  }

  @Test
  void aBlockedChangeSaysWhyAndOffersNoApproval() {
    new RunView(screen, new Hints("cordon"))
        .outcome(
            json("{'id':'demo','state':'in_review','change':{'files':1,'blocks':['It failed.']}}"));

    assertThat(shown())
        .contains("blocked   It failed.", "cordon reject demo --request-changes")
        .doesNotContain("approve");
  }

  @Test
  void aPatchIsExactForAPipeAndInertForATerminal() throws IOException {
    byte[] patch = "@@ -1 +1 @@\n+a\033[8m\r\n".getBytes(UTF_8);

    PatchView.show(new Screen(bytes, false, false), new ByteArrayInputStream(patch));
    assertThat(bytes.toByteArray()).isEqualTo(patch);

    bytes.reset();
    PatchView.show(new Screen(bytes, true, true), new ByteArrayInputStream(patch));
    assertThat(shown()).endsWith("\033[32m+a\\e[8m\\r\033[0m\n");
  }

  private void requested(String id, String text) {
    event("CommandRequested", "{'command':'%s','kind':'command','text':'%s'}".formatted(id, text));
  }

  private void event(String type, String body) {
    timeline.accept(Json.object().with("type", type).with("body", json(body)));
  }

  private void output(String id, String stream, String text) {
    timeline.accept(
        Json.object()
            .with("type", "OutputChunk")
            .with("command", id)
            .with("stream", stream)
            .with("data", Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
  }

  private static Json json(String text) {
    return Json.parse(text.replace('\'', '"').getBytes(UTF_8));
  }

  private String shown() {
    return bytes.toString(UTF_8);
  }
}
