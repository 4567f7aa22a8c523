package dev.cordon.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import dev.cordon.system.harness.Visitor;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What the pages show and do in Chromium. */
@ExtendWith({SharedServer.class, Chromium.class})
class PagesIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String PIXEL =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

  private final Server server;
  private final Browser browser;
  private final Api api;
  private final String token;

  @TempDir Path folder;

  PagesIT(Server server, Browser browser) {
    this.server = server;
    this.browser = browser;
    this.api = server.api();
    this.token = Reviewer.token(api, "grace", "reviewer");
  }

  @Test
  void markupAndEscapesStayTextOnEveryPageOfAPhone() throws IOException {
    String text = MARKUP + "\"'></pre></title>\u001b[2J\u202egnp";
    String script =
        """
        mkdir out; printf '%%s\\n' "$TEXT" | tee "%s" out/page.html out/fake.png
        echo '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>' > out/drawing.svg
        echo %s | base64 -d | tee out/shot.png > logo.png
        printf '\\033[31mred\\033[8m\\033]8;;http://link.test\\a'
        """
            .formatted(MARKUP, PIXEL);
    String run =
        api.submit(
            Tasks.of(
                "repo",
                Repo.withGreeting(folder),
                "prompt",
                text,
                "source",
                Map.of("key", MARKUP, "url", "javascript:alert(1)"),
                "agent",
                "external",
                "checks",
                "printf 'TAP version 13\\n1..1\\nnot ok 1 - %s\\n' '" + MARKUP + "'",
                "policy",
                Tasks.policy("artifacts", Map.of("capture", "out/"))));
    api.exec(run, Map.of("id", "writes", "command", script, "env", Map.of("TEXT", text)));
    api.begin(run, "held", "date '" + text + "' \u0430\u200b");
    JsonNode held = api.pending(run);
    Browser.NewContextOptions phone =
        new Browser.NewContextOptions().setViewportSize(375, 700).setColorScheme(ColorScheme.DARK);

    try (Reviewer grace = new Reviewer(browser, server, phone)) {
      grace.signIn(token, "/");
      assertInert(grace);
      grace.visit("/approvals/" + held.get("id").asString());
      assertInert(grace);
      assertThat(grace.page.locator("#summary .unseen").allInnerTexts())
          .containsExactly("ESC", "U+202E", "U+200B");
      grace.sees("#asked", "4 characters that are invisible or not ASCII");
      api.decide(held, "reject", text).expect(200);
      grace.sees("#decision", MARKUP);
      api.finish(run);
      api.await(run, "in_review");

      String own = "/runs/" + run;
      for (String tab : List.of("timeline", "tests", "packages", "network", "policy")) {
        grace.visit(own + "?tab=" + tab);
        assertInert(grace);
      }
      grace.visit("/runs?q=" + URLEncoder.encode(MARKUP, UTF_8));
      assertInert(grace);
      grace.visit(own + "/commands/writes");
      assertInert(grace);
      assertThat(grace.sees(".terminal:has(.red)", "red")).contains("ESC]8;;http://link.test");
      grace.visit(own);
      assertInert(grace);
      grace.sees(".file summary", MARKUP);
      grace.sees(".file tr.added", "</pre></title>ESC[2JU+202Egnp");
      grace.page.locator(".file img").first().scrollIntoViewIfNeeded();
      grace.page.waitForCondition(
          () ->
              grace.page.locator(".file img").first().evaluate("it => it.naturalWidth").equals(1));

      grace.visit(own + "?tab=artifacts");
      assertInert(grace);
      for (String name : List.of("page.html", "drawing.svg", "fake.png")) {
        String link = "#kept a:text('" + name + "')";
        assertThat(grace.page.waitForDownload(() -> grace.page.click(link)).suggestedFilename())
            .isEqualTo(name);
      }
      assertThat(api.get(own + "/artifact?path=out/shot.png").type()).isEqualTo("image/png");
    }
    api.cancel(run);
  }

  @Test
  void aLargeChangeIsReadByKeyboardAPartAtATime() throws IOException {
    String run =
        api.submit(
            Tasks.of(
                "repo",
                Repo.withGreeting(folder),
                "commands",
                "seq 4500 > a-long.txt; mkdir src; for i in $(seq 100 598); do echo \"let n = $i\" > src/f$i.js; done"));
    api.await(run, "in_review");

    try (Reviewer grace = new Reviewer(browser, server)) {
      Page page = grace.signIn(token, "/runs/" + run).page;
      grace.sees("#diff h2", "500 files changed");
      assertThat(page.locator(".file").count()).isEqualTo(50);
      assertThat(page.locator(".file").first().locator("tr").count()).isZero();

      page.keyboard().press("j");
      page.keyboard().press("Enter");
      page.click("a:text('Show more: 2,501 lines left')");
      page.click("a:text('Show more: 501 lines left')");
      page.waitForSelector(".file td.t:text-is('4500')");
      assertThat(page.locator(".file").first().locator("tr.added").count()).isEqualTo(4500);

      page.keyboard().press("/");
      page.keyboard().type("f598");
      page.click("#tree a:visible");
      grace.sees(".file:target", "let n = 598");
      grace.follow("Side by side");
      grace.sees(".split .keyword", "let");

      page.keyboard().press("]");
      page.click("#moments summary");
      grace.sees("#moments [data-part]", "No output");
      page.keyboard().type("gr");
      page.waitForSelector("#found");
      page.getByLabel("Search runs").fill(run.toUpperCase(Locale.ROOT) + " a-long");
      page.keyboard().press("Enter");
      page.waitForURL("**/runs?q=*");
      assertThat(page.locator("#found li").allInnerTexts())
          .singleElement()
          .asString()
          .contains(run);

      Object light = page.evaluate("getComputedStyle(document.body).backgroundColor");
      grace.press("Light or dark");
      page.reload();
      assertThat(page.evaluate("getComputedStyle(document.body).backgroundColor"))
          .isNotEqualTo(light);
    }
    api.cancel(run);
  }

  @Test
  void theGateAndTheCleanRoomAreLiveAndANewRoundIsNeverSwappedIn() throws IOException {
    Map<String, Object> review = Map.of("sensitive_approvals", 2);
    String run =
        api.submit(
            Tasks.of(
                "repo",
                Repo.withGreeting(folder),
                "commands",
                Tasks.EDIT + "; mkdir -p migrations; echo x >> migrations/1.sql",
                "checks",
                "grep -q goodbye greeting.txt",
                "policy",
                Tasks.policy("review", review)));
    JsonNode first = api.pending(run);

    try (Reviewer grace = new Reviewer(browser, server)) {
      grace.signIn(token, "/approvals/" + first.get("id").asString());
      grace.sees("#attention a", "migrations/1.sql");
      grace.press("Run in a clean room");
      grace.sees("#clean-room h2", "Clean room running");
      grace.page.getByLabel("Comment").fill("Half a thought");
      api.decide(first, "approve", "").expect(200);

      grace.sees("#gate", "1 of 2 approvals");
      assertThat(grace.sees("#compared tbody tr", "grep"))
          .containsSubsequence("Passed", "Exited with 1", "Passed");
      grace.sees("#clean-room h2", "Reproduced");
      grace.page.keyboard().type(", finished");
      assertThat(grace.page.getByLabel("Comment").inputValue())
          .isEqualTo("Half a thought, finished");

      api.decide(first, "request_changes", "Once more.").expect(200);
      grace.sees("#newer", "There is a newer round");
      assertThat(grace.page.locator("#gate form:not([inert])").count()).isZero();
      grace.follow("Show it");
      grace.sees("#gate", "0 of 2 approvals");
      grace.press("Approve");
      grace.sees("#gate", "grace has approved already");
      assertThat(grace.button("Approve").isDisabled()).isTrue();
    }
    api.cancel(run);
  }

  @Test
  void aSignInLinkLeadsToARunWithLiveOutputAndAPreview() throws IOException {
    String run =
        api.submit(
            Tasks.of(
                "repo", Visitor.site(folder), "agent", "external", "policy", Visitor.policy()));
    String serves = "echo early; until [ -e go ]; do sleep 0.1; done; echo later; " + Visitor.SERVE;
    api.post("/v1/runs/" + run + "/commands", Map.of("command", serves, "background", true))
        .expect(202);

    try (Reviewer admin = new Reviewer(browser, server)) {
      admin.page.navigate(Cli.of(server, folder.resolve("home")).ok("web", run).strip());
      admin.press("Sign in");
      admin.page.click("#latest summary");
      admin.sees("#latest .terminal", "early");
      api.exec(run, "touch go");
      admin.sees("#latest .terminal", "later");

      admin.press("Preview port 3000");
      String url = admin.page.getAttribute("#ports a", "href");
      assertThat(new Visitor(URI.create(url), "").await("/files/greeting.txt")).endsWith("hello\n");

      admin.press("Sign out");
      admin.sees("h1", "Sign in");
      admin.visit("/runs/" + run);
      admin.sees("h1", "Sign in");
    }
    api.cancel(run);
  }

  /** The markup is on the page as text, made no element, and pushed nothing off the screen. */
  private static void assertInert(Reviewer reviewer) {
    Page page = reviewer.page;
    assertThat(page.innerText("main")).contains(MARKUP).doesNotContain("\u001b", "\u202e");
    assertThat(page.locator("[onerror], main script, a[href^='javascript']").count()).isZero();
    assertThat(page.evaluate("document.documentElement.scrollWidth")).as(page.url()).isEqualTo(375);
  }
}
