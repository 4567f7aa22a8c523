package dev.cordon.platform.browser;

import dev.cordon.platform.value.Excerpt;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The URLs that a browser is sent to. They are a browser's, so looser than {@code java.net.URI}.
 */
public final class Urls {
  private static final Pattern WEB =
      Pattern.compile("(?is)(https?://)(?:[^/\\\\?#]*@)?(\\[[^\\]/]+]|[^/\\\\?#:]+)([^?#]*).*");
  private static final int MAX_ON_RECORD = 500;

  private Urls() {}

  /** The host, if it is an HTTP or HTTPS URL. */
  public static Optional<String> host(String url) {
    Matcher parts = WEB.matcher(url);
    return parts.matches()
        ? Optional.of(parts.group(2).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  /**
   * Without the login, query and fragment, where secrets ride. Of another scheme, only its name.
   */
  public static String onRecord(String url) {
    Matcher parts = WEB.matcher(url);
    return Excerpt.of(
        parts.matches()
            ? parts.group(1) + parts.group(2) + parts.group(3)
            : url.equals("about:blank") ? url : url.substring(0, url.indexOf(':') + 1),
        MAX_ON_RECORD);
  }
}
