package dev.cordon.platform.value;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a browser's page, in CSS pixels. */
public record Viewport(int width, int height) {
  public static final Viewport USUAL = new Viewport(1280, 800);
  public static final String RULE = "WIDTHxHEIGHT, such as 1280x800, each from 200 to 4000";

  private static final Pattern WRITTEN =
      Pattern.compile("\\h*([0-9]{3,4})\\h*[xX\\u00d7]\\h*([0-9]{3,4})\\h*");

  /** Nothing, unless the text follows {@link #RULE}. */
  public static Optional<Viewport> parse(String text) {
    Matcher parts = WRITTEN.matcher(text);
    return parts.matches()
        ? Optional.of(
                new Viewport(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))))
            .filter(
                it -> Math.min(it.width, it.height) >= 200 && Math.max(it.width, it.height) <= 4000)
        : Optional.empty();
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
