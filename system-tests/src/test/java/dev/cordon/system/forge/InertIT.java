package dev.cordon.system.forge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.review.markup.Markup;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Others' text stays text on a forge. A CommonMark parser is the judge. */
@ExtendWith(SharedServer.class)
class InertIT {
  private static final List<String> PIECES =
      List.of(
          "`",
          "``",
          "```",
          "~~~",
          "\n",
          "\n\n",
          "\r",
          " ",
          "    ",
          "\t",
          "\\",
          "|",
          "# ",
          "> ",
          "- ",
          "<img src=x onerror=EVIL>",
          "</code>",
          "<!--",
          "-->",
          "[EVIL](https://example.com)",
          "![EVIL](//example.com/a.png)",
          "@EVIL",
          "\n/merge\n",
          "fixes #1",
          "[skip ci]",
          "\033[2J",
          "\u202e",
          "\u2028",
          "\0",
          "{noformat}",
          "{NoFormat:x}");

  @Test
  void noTextLeavesItsCode() {
    Random random = new Random(8);
    for (int i = 0; i < 3000; i++) {
      String text =
          random
              .ints(random.nextInt(9), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      String markdown =
          "- Before "
              + Markup.MARKDOWN.code(text)
              + " after\n\n"
              + Markup.MARKDOWN.block(text)
              + "\n\nEnd";
      assertThat(outsideCode(markdown))
          .as(markdown)
          .isEqualTo("<ul>\n<li>Before  after</li>\n</ul>\n<pre></pre>\n<p>End</p>\n");
      assertNoCommand(markdown);
      assertThat(Markup.JIRA.block(text).split("(?i)\\{noformat", -1)).hasSize(3);
    }
  }

  @Test
  void aPullRequestShowsMarkupFromEveryInputAsText(Server server, @TempDir Path folder)
      throws IOException {
    Api api = server.api();
    String evil = String.join(" ", PIECES).replace("\0", "");
    String file = "'.github/workflows/`<img src=EVIL>\n@EVIL fixes #2 \033[2J.yml'";
    try (MockForge forge = Flow.forge("gitlab", folder, server, Flow.EDITS)) {
      String id =
          api.submit(
              Tasks.of(
                  "repo",
                  forge.repo(),
                  "source",
                  Map.of("url", "https://example.com/)[EVIL](x"),
                  "requested_by",
                  evil,
                  "prompt",
                  "Draft: closes #1 for @all [skip ci] \033[2J\n" + evil,
                  "commands",
                  "mkdir -p .github/workflows && touch " + file,
                  "checks",
                  "true '" + evil + "'",
                  "deliver",
                  "pull_request"));
      api.approveNext(id);
      api.await(id, "delivered");

      MockForge.Pull pull = forge.pulls().get(0);
      assertThat(pull.text).contains("<img src=EVIL>", "onerror=EVIL", "<U+202E>");
      assertThat(outsideCode(pull.text))
          .doesNotContain("EVIL", "<img")
          .contains("<h3>Evidence</h3>");
      assertThat(pull.draft).isFalse();
      for (String raw :
          List.of(
              pull.text, pull.title, forge.remote().git("log", "-1", "--format=%B", pull.branch))) {
        assertNoCommand(raw);
      }
      assertThat(pull.title).doesNotContain("@");
    }
  }

  private static String outsideCode(String markdown) {
    String html = HtmlRenderer.builder().build().render(Parser.builder().build().parse(markdown));
    return html.replaceAll("<code[^>]*>[^<]*</code>", "");
  }

  /** These act even from inside code. */
  private static void assertNoCommand(String raw) {
    assertThat(raw)
        .doesNotContainPattern(
            "(?m)^/|(?i)\\b(fixes|closes) #\\d|\\[skip ci]|[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\n\t]]");
  }
}
