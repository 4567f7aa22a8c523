package dev.cordon.system.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Shop;
import dev.cordon.system.harness.Tasks;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A sandbox's browser, from Playwright outside to the reviewer's page and the bundle. */
@ExtendWith({SharedServer.class, Chromium.class})
class ScreenshotsIT {
  private static final int SHOP_BLUE = 0xffc8e6ff;

  @Test
  void playwrightDrivesTheSandboxsBrowserAndTheReviewerSeesThePictures(
      Server server, Browser outside, @TempDir Path folder) throws Exception {
    Api api = server.api();
    String run =
        api.submit(
            Tasks.of(
                "repo",
                Shop.in(folder.resolve("shop")),
                "agent",
                "external",
                "template",
                "browser",
                "services",
                Shop.SERVICE,
                "screenshots",
                Map.of("port", 3000, "paths", List.of("/", "/gone"), "viewport", "390x600"),
                "policy",
                Tasks.policy("sandbox", Map.of("preview_ports", List.of(3000, 9223)))));
    String path = "/v1/runs/" + run;
    JsonNode devTools =
        api.post(path + "/browser/devtools", Map.of("ttl", "10m")).expect(201).json();
    String url = devTools.get("url").asString();
    Api stranger = new Api(unused -> url, "");
    assertThat(stranger.get("json/list").json().get(0).get("webSocketDebuggerUrl").asString())
        .startsWith(url.replace("http:", "ws:") + "devtools/page/");

    String token = Reviewer.token(api, "rita-" + run, "reviewer");
    assertThat(api.withToken(token).post(path + "/previews", Map.of("port", 9223)).problem(403))
        .contains("DevTools");
    String ofPage = api.post(path + "/previews", Map.of("port", 3000)).json().get("url").asString();
    String secretOfPage = URI.create(ofPage).getHost().substring(0, 32);
    new Api(unused -> URI.create(url).resolve("/") + secretOfPage, "").get("/").expect(404);

    try (Browser inside = outside.browserType().connectOverCDP(url)) {
      Page page = inside.contexts().get(0).pages().get(0);
      assertThat(page.navigate("http://refused.test/").status()).isEqualTo(403);
      assertThatThrownBy(() -> page.navigate("https://refused.test/"))
          .isInstanceOf(PlaywrightException.class)
          .hasMessageContaining("ERR_TUNNEL_CONNECTION_FAILED");
      Page shop = inside.contexts().get(0).newPage();
      shop.navigate(Shop.URL);
      shop.getByLabel("Name").fill("Ada");
      shop.getByText("Enter").click();
      assertThat(shop.innerText("p")).isEqualTo("Ada, Small, 0");
      JsonNode taken = api.post(path + "/browser/screenshot", "").expect(200).json();
      assertThat(taken.get("title").asString()).isEqualTo("Inside");
    }
    api.send("DELETE", path + "/previews/" + devTools.get("id").asString(), "").expect(200);
    stranger.get("json/version").expect(410);

    api.exec(run, Tasks.EDIT);
    api.finish(run);
    assertThat(api.await(run, "in_review").get("warnings").toString())
        .contains("/gone at 390x600: the server answered 404");
    assertThat(api.get("/v1/evidence/" + run + "/traffic").lines())
        .isNotEmpty()
        .allSatisfy(
            line -> {
              assertThat(line.path("host").asString()).as("%s", line).isEqualTo("refused.test");
              assertThat(line.get("allowed").asBoolean()).isFalse();
              assertThat(line.path("command").asString()).isEqualTo("service.browser.1");
            });
    BufferedImage picture = picture(api, run, 2);
    assertThat(List.of(picture.getWidth(), picture.getHeight(), picture.getRGB(2, 2)))
        .containsExactly(390, 600, SHOP_BLUE);

    try (Reviewer rita = new Reviewer(outside, server).signIn(token, "/runs/" + run)) {
      assertThat(rita.sees("#screenshots", "the server answered 404"))
          .contains("http://localhost:3000/ at 390x600", "http://localhost:3000/enter at 1280x");
      rita.page.locator("#screenshots").scrollIntoViewIfNeeded();
      rita.page.waitForFunction(
          "() => [...document.querySelectorAll('#screenshots img')].map(it => it.naturalWidth).join() === '390,390,1280'");
      assertThat(
              rita.page
                  .request()
                  .get(server.url() + rita.page.getAttribute("#screenshots img", "src"))
                  .headers())
          .containsEntry("content-type", "image/png")
          .containsEntry("content-security-policy", "default-src 'none'; sandbox");
      rita.sees("#observed", "1 refused");
    }

    api.approveNext(run);
    api.awaitClosed(run, "delivered");
    Cli cli = Cli.of(server, folder.resolve("home"));
    String bundle = folder.resolve("bundle.tar.gz").toString();
    cli.ok("evidence", "export", run, "-o", bundle);
    Path keys = Files.writeString(folder.resolve("keys.pem"), cli.ok("evidence", "keys"));
    cli.ok("evidence", "verify", bundle, "--key", keys.toString());
    assertThat(Programs.run(folder, "tar", "-tzf", bundle))
        .contains("screenshots/1.png", "screenshots/2.png", "screenshots/3.png");
  }

  @Test
  void aTaskStartsWhatItsScreenshotsNeedAndOneThatFailsIsAWarning(
      Server server, @TempDir Path folder) throws Exception {
    Api api = server.api();
    String run =
        api.submit(
            Tasks.of(
                "repo",
                Shop.in(folder),
                "commands",
                Tasks.EDIT,
                "screenshots",
                List.of(
                    Map.of("port", 3001, "command", "echo no such script >&2; exit 3"),
                    Map.of("port", 3002, "command", "whoami"),
                    Map.of("port", 3000, "command", Shop.COMMAND, "full_page", true))));

    assertThat(api.await(run, "in_review").get("warnings").toString())
        .contains("exited with 3: no such script", "denied (rule: whoami)")
        .doesNotContain(":3000");
    assertThat(picture(api, run, 3).getHeight()).isGreaterThan(2000);
    assertThat(api.eventTypes(run))
        .containsSubsequence("ScreenshotTaken", "SandboxRemoved", "ChangeCaptured");
    api.cancel(run);
  }

  private static BufferedImage picture(Api api, String run, int number) throws IOException {
    String path = "/v1/evidence/" + run + "/artifacts?path=/screenshots/" + number + ".png";
    return ImageIO.read(new ByteArrayInputStream(api.get(path).expect(200).bytes()));
  }
}
