package dev.cordon.platform.browser;

import dev.cordon.platform.value.Viewport;
import java.util.Optional;

/** One thing for a sandbox's browser to do. */
public sealed interface BrowserOrder {
  /** What it acts on, as the log may hold it. */
  default String target() {
    return "";
  }

  /** A place in the viewport, in CSS pixels. */
  record Point(int x, int y) {
    @Override
    public String toString() {
      return x + "," + y;
    }
  }

  /** Loads a page. */
  record Navigate(String url) implements BrowserOrder {
    @Override
    public String target() {
      return Urls.onRecord(url);
    }
  }

  /** Clicks an element or a point; exactly one is given. */
  record Click(Optional<String> selector, Optional<Point> point, String button, int count)
      implements BrowserOrder {
    @Override
    public String target() {
      return selector.orElseGet(() -> point.orElseThrow().toString());
    }
  }

  /** Replaces an element's text, or else types where the focus is. */
  record Type(Optional<String> selector, String text, boolean submit) implements BrowserOrder {
    @Override
    public String target() {
      return selector.orElse("");
    }

    /** Without the text. */
    @Override
    public String toString() {
      return "Type " + target();
    }
  }

  /** Presses a key and lets it go. */
  record Press(Key key) implements BrowserOrder {
    @Override
    public String target() {
      return key.onRecord();
    }
  }

  /** Turns the wheel over a point, or else over the viewport's middle. */
  record Scroll(int dx, int dy, Optional<Point> point) implements BrowserOrder {
    @Override
    public String target() {
      return "by " + dx + "," + dy;
    }
  }

  /** Gives the page's text from a character on, and its controls. */
  record Read(Optional<String> selector, int offset) implements BrowserOrder {
    @Override
    public String target() {
      return selector.orElse("");
    }
  }

  /** Photographs the page that is open. */
  record Screenshot(Optional<Viewport> viewport, boolean fullPage) implements BrowserOrder {}

  /** For a task: photographs a page of the sandbox's own, in a window with no cookies. */
  record Photograph(int port, String path, Viewport viewport, boolean fullPage)
      implements BrowserOrder {
    public String url() {
      return "http://localhost:" + port + path;
    }
  }
}
