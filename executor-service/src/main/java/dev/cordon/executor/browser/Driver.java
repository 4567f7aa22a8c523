package dev.cordon.executor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.platform.browser.BrowserOrder;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.Viewport;
import dev.cordon.schemas.run.Browsing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Carries out one order in a sandbox's browser, and says where that left the page. */
public final class Driver {
  private static final Duration LONGEST = Duration.ofSeconds(30);
  private static final Duration LISTENING = Duration.ofSeconds(3);
  private static final int PAGE_OF_TEXT = 20_000;
  private static final int MAX_HEIGHT = 8000;

  private final Tab tab;
  private final Masker masker;
  private final Masker secrets;
  private final ObjectNode result = Json.MAPPER.createObjectNode();

  private Driver(Tab tab, Masker masker, Masker secrets) {
    this.tab = tab;
    this.masker = masker;
    this.secrets = secrets;
  }

  /**
   * Every failure of the browser's or the page's is a {@link Problem}.
   *
   * @param masker for all text that leaves
   * @param secrets finds what a picture must not show
   */
  @SuppressWarnings("UnusedException") // A cause may quote the page, which is not masked.
  public static ObjectNode perform(
      Sandbox sandbox, BrowserOrder order, Masker masker, Masker secrets)
      throws IOException, InterruptedException {
    if (order instanceof BrowserOrder.Photograph page
        && !sandbox.awaitPort(page.port(), LISTENING)) {
      throw new Problem(502, "port_closed", "nothing listens on port " + page.port());
    }
    Deadline deadline = Deadline.in(LONGEST);
    if (!sandbox.awaitPort(Browsing.PORT, LONGEST.dividedBy(2))) {
      throw new Problem(502, "browser_failed", "the browser does not listen on its port");
    }
    try (Line line = Line.open(sandbox, deadline)) {
      Tab tab =
          order instanceof BrowserOrder.Photograph
              ? Tab.apart(line, deadline)
              : Tab.front(sandbox, line, deadline);
      return new Driver(tab, masker, secrets).perform(order);
    } catch (Problem problem) {
      throw new Problem(
          problem.status(), problem.title(), Excerpt.of(masker.mask(problem.detail()), 1000));
    } catch (IOException e) {
      throw deadline.isPast()
          ? Tab.silent()
          : new Problem(
              502,
              "browser_failed",
              "the browser failed: "
                  + Excerpt.of(masker.mask(String.valueOf(e.getMessage())), 1000));
    }
  }

  private ObjectNode perform(BrowserOrder order) throws IOException, InterruptedException {
    if (order instanceof BrowserOrder.Navigate navigate) {
      arrive(tab.load(navigate.url(), false));
    } else if (order instanceof BrowserOrder.Read read) {
      read(read);
    } else if (order instanceof BrowserOrder.Screenshot shot) {
      if (shot.viewport().isPresent()) {
        resize(shot.viewport().get());
        tab.settle();
      }
      photograph(shot.fullPage());
    } else if (order instanceof BrowserOrder.Photograph page) {
      resize(page.viewport());
      result.put("loading", !tab.load(page.url(), true));
      photograph(page.fullPage());
    } else {
      new Hands(tab).perform(order);
      arrive(tab.settle());
    }
    if (!tab.dialog().isEmpty()) {
      result.put("dialog", Excerpt.of(masker.mask(tab.dialog()), 1000));
    }
    return result;
  }

  /** A page that is on its way answers no question. */
  private void arrive(boolean loaded) throws IOException, InterruptedException {
    if (loaded) {
      describe();
    } else {
      result.put("loading", true);
    }
  }

  private void describe() throws IOException, InterruptedException {
    JsonNode page = tab.ask("describe", "");
    result.put("url", text(page, "url", 8192)).put("title", text(page, "title", 200));
    for (String number : List.of("status", "width", "height", "scroll_y", "page_height")) {
      result.put(number, page.path(number).asInt(0));
    }
  }

  /** The text is masked whole, so that no secret gets by in two halves. */
  private void read(BrowserOrder.Read order) throws IOException, InterruptedException {
    JsonNode found = tab.find("read", order.selector().orElse(""));
    describe();
    int[] text = masker.mask(found.path("text").asString("")).codePoints().toArray();
    int from = Math.min(order.offset(), text.length);
    int count = Math.min(PAGE_OF_TEXT, text.length - from);
    result.put("text", new String(text, from, count));
    if (from + count < text.length) {
      result.put("next_offset", from + count);
    }
    ArrayNode controls = result.putArray("controls");
    found
        .path("controls")
        .valueStream()
        .limit(from == 0 ? 100 : 0)
        .forEach(
            control ->
                controls
                    .addObject()
                    .put("kind", text(control, "kind", 40))
                    .put("label", text(control, "label", 80))
                    .put("selector", text(control, "selector", 1000)));
    result.put("more_controls", found.path("more_controls").asInt(0));
  }

  /** It lasts as long as this order's line. */
  private void resize(Viewport viewport) throws IOException, InterruptedException {
    tab.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width",
            viewport.width(),
            "height",
            viewport.height(),
            "deviceScaleFactor",
            1,
            "mobile",
            false));
  }

  private void photograph(boolean fullPage) throws IOException, InterruptedException {
    describe();
    Map<String, Object> how = new HashMap<>(Map.of("format", "png"));
    if (fullPage) {
      int height = Math.max(result.path("height").asInt(), result.path("page_height").asInt());
      how.put("captureBeyondViewport", true);
      how.put(
          "clip",
          Map.of(
              "x",
              0,
              "y",
              0,
              "scale",
              1,
              "width",
              result.path("width").asInt(),
              "height",
              Math.min(height, MAX_HEIGHT)));
    }
    String png = tab.call("Page.captureScreenshot", how).path("data").asString("");
    if (!secrets.isEmpty()) {
      byte[] shown = tab.ask("shown", "").path("text").asString("").getBytes(UTF_8);
      Optional<Masker.Sighting> secret = secrets.find(new ByteArrayInputStream(shown));
      if (secret.isPresent()) {
        throw new Problem(
            403,
            "held_back",
            "the page shows the secret " + secret.get().name() + ", so no picture of it is kept");
      }
    }
    result.put("png", png);
  }

  private String text(JsonNode object, String field, int most) {
    return Excerpt.of(masker.mask(object.path(field).asString("")), most);
  }
}
