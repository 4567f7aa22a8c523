package dev.cordon.executor.browser;

import dev.cordon.platform.browser.BrowserOrder;
import dev.cordon.platform.browser.Key;
import dev.cordon.platform.http.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Gives a page input as a person would, so that it gets trusted events. */
record Hands(Tab tab) {
  private static final String MOUSE = "Input.dispatchMouseEvent";

  void perform(BrowserOrder order) throws IOException, InterruptedException {
    if (order instanceof BrowserOrder.Click click) {
      click(click);
    } else if (order instanceof BrowserOrder.Type type) {
      type(type);
    } else if (order instanceof BrowserOrder.Press press) {
      press(press.key());
    } else {
      scroll((BrowserOrder.Scroll) order);
    }
  }

  private void click(BrowserOrder.Click click) throws IOException, InterruptedException {
    BrowserOrder.Point at;
    if (click.point().isPresent()) {
      at = inView(click.point());
    } else {
      JsonNode middle = tab.find("locate", click.selector().orElseThrow());
      at =
          new BrowserOrder.Point(
              (int) middle.path("x").asDouble(0), (int) middle.path("y").asDouble(0));
    }
    tab.call(MOUSE, Map.of("type", "mouseMoved", "x", at.x(), "y", at.y()));
    for (int count = 1; count <= click.count(); count++) {
      for (String type : List.of("mousePressed", "mouseReleased")) {
        tab.call(
            MOUSE,
            Map.of(
                "type",
                type,
                "x",
                at.x(),
                "y",
                at.y(),
                "button",
                click.button(),
                "clickCount",
                count));
      }
    }
  }

  private void type(BrowserOrder.Type type) throws IOException, InterruptedException {
    if (tab.find("focus", type.selector().orElse("")).has("list")) {
      tab.find("choose", type.text());
    } else if (!type.text().isEmpty()) {
      tab.call("Input.insertText", Map.of("text", type.text()));
    } else if (type.selector().isPresent()) {
      press(Key.DELETE);
    }
    if (type.submit()) {
      press(Key.ENTER);
    }
  }

  private void press(Key key) throws IOException, InterruptedException {
    for (String type : List.of(key.text().isEmpty() ? "rawKeyDown" : "keyDown", "keyUp")) {
      tab.call(
          "Input.dispatchKeyEvent",
          Map.of(
              "type", type,
              "key", key.name(),
              "text", type.equals("keyDown") ? key.text() : "",
              "modifiers", key.modifiers(),
              "windowsVirtualKeyCode", key.code()));
    }
  }

  private void scroll(BrowserOrder.Scroll scroll) throws IOException, InterruptedException {
    BrowserOrder.Point at = inView(scroll.point());
    tab.ask("rest", ""); // A page that has not been painted takes no wheel.
    tab.call(
        MOUSE,
        Map.of(
            "type",
            "mouseWheel",
            "x",
            at.x(),
            "y",
            at.y(),
            "deltaX",
            scroll.dx(),
            "deltaY",
            scroll.dy()));
  }

  /** The point, or the viewport's middle. Input outside the viewport would silently do nothing. */
  private BrowserOrder.Point inView(Optional<BrowserOrder.Point> point)
      throws IOException, InterruptedException {
    JsonNode page = tab.ask("describe", "");
    int width = page.path("width").asInt(0);
    int height = page.path("height").asInt(0);
    if (point.filter(at -> at.x() >= width || at.y() >= height).isPresent()) {
      throw Problem.badInput("the point is outside the viewport, which is " + width + "x" + height);
    }
    return point.orElse(new BrowserOrder.Point(width / 2, height / 2));
  }
}
