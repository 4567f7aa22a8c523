package dev.cordon.platform.browser;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.task.ScreenshotReader;
import dev.cordon.platform.task.ServiceReader;
import java.util.List;
import java.util.Optional;

/** Reads the body of a request to a browser. No error repeats what is to be typed. */
public final class OrderReader {
  /** What a caller may ask for. */
  public static final List<String> VERBS =
      List.of("navigate", "click", "type", "press", "scroll", "read", "screenshot");

  /** What only the gateway asks for. */
  public static final String PHOTOGRAPH = "photograph";

  private static final int MAX_URL = 8192;
  private static final int MAX_SELECTOR = 1000;
  private static final int MAX_TEXT = 65_536;
  private static final int MAX_PIXELS = 100_000;

  private OrderReader() {}

  public static BrowserOrder read(String verb, Value body) {
    return switch (verb) {
      case "navigate" -> navigate(body.mapping("url").require("url"));
      case "click" -> click(body);
      case "type" -> type(body.mapping("text", "selector", "submit"));
      case "press" -> new BrowserOrder.Press(Key.read(body.mapping("key").require("key")));
      case "scroll" -> scroll(body);
      case "read" -> read(body.mapping("selector", "offset"));
      case "screenshot" -> screenshot(body.mapping("viewport", "full_page"));
      case PHOTOGRAPH -> photograph(body.mapping("port", "path", "viewport", "full_page"));
      default -> throw body.error("a browser cannot " + InputError.quote(verb));
    };
  }

  private static BrowserOrder navigate(Value value) {
    String url = text(value, MAX_URL).strip();
    if (!url.equals("about:blank") && Urls.host(url).isEmpty()) {
      throw value.error("'url' must start with http:// or https:// and a host, or be about:blank");
    }
    return new BrowserOrder.Navigate(url);
  }

  private static BrowserOrder click(Value body) {
    Mapping fields = body.mapping("selector", "x", "y", "button", "count");
    if (selector(fields).isPresent() == point(fields).isPresent()) {
      throw body.error("a click takes either 'selector', or 'x' and 'y'");
    }
    return new BrowserOrder.Click(
        selector(fields),
        point(fields),
        fields.get("button").map(it -> it.oneOf("left", "right", "middle")).orElse("left"),
        fields.get("count").map(it -> within(it, 1, 3)).orElse(1));
  }

  private static BrowserOrder type(Mapping fields) {
    return new BrowserOrder.Type(
        selector(fields), text(fields.require("text"), MAX_TEXT), flag(fields, "submit"));
  }

  private static BrowserOrder scroll(Value body) {
    Mapping fields = body.mapping("dx", "dy", "x", "y");
    int dx = fields.get("dx").map(it -> within(it, -MAX_PIXELS, MAX_PIXELS)).orElse(0);
    int dy = fields.get("dy").map(it -> within(it, -MAX_PIXELS, MAX_PIXELS)).orElse(0);
    if (dx == 0 && dy == 0) {
      throw body.error("a scroll takes 'dy' or 'dx', in pixels");
    }
    return new BrowserOrder.Scroll(dx, dy, point(fields));
  }

  private static BrowserOrder read(Mapping fields) {
    return new BrowserOrder.Read(
        selector(fields),
        fields.get("offset").map(it -> within(it, 0, Integer.MAX_VALUE)).orElse(0));
  }

  private static BrowserOrder screenshot(Mapping fields) {
    return new BrowserOrder.Screenshot(
        fields.get("viewport").map(ScreenshotReader::viewport), flag(fields, "full_page"));
  }

  private static BrowserOrder photograph(Mapping fields) {
    return new BrowserOrder.Photograph(
        ServiceReader.port(fields.require("port")),
        fields.require("path").text(),
        ScreenshotReader.viewport(fields.require("viewport")),
        flag(fields, "full_page"));
  }

  private static Optional<String> selector(Mapping fields) {
    return fields.get("selector").map(it -> text(it, MAX_SELECTOR));
  }

  private static Optional<BrowserOrder.Point> point(Mapping fields) {
    return fields.get("x").isEmpty() && fields.get("y").isEmpty()
        ? Optional.empty()
        : Optional.of(
            new BrowserOrder.Point(
                within(fields.require("x"), 0, MAX_PIXELS),
                within(fields.require("y"), 0, MAX_PIXELS)));
  }

  private static boolean flag(Mapping fields, String key) {
    return fields.get(key).map(Value::bool).orElse(false);
  }

  private static String text(Value value, int most) {
    if (value.text().length() > most) {
      throw value.error(value.label() + " is over the limit of " + most + " characters");
    }
    return value.text();
  }

  private static int within(Value value, int least, int most) {
    if (value.integer() < least || value.integer() > most) {
      throw value.error(value.label() + " must be from " + least + " to " + most);
    }
    return value.integer();
  }
}
