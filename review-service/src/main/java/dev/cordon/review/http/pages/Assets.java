package dev.cordon.review.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.OpenRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.value.Digest;
import dev.cordon.review.page.text.Words;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Serves the style sheet, the script and the icon. Their addresses change when they do. */
@RestController
public class Assets implements OpenRoutes {
  private static final Map<String, String> TYPES =
      Map.of(
          "pages.css", "text/css;charset=UTF-8",
          "pages.js", "text/javascript;charset=UTF-8",
          "icon.svg", "image/svg+xml");

  private final Map<String, String> texts = new TreeMap<>();
  private final String version;

  Assets() throws IOException {
    for (String name : TYPES.keySet()) {
      try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(name), name)) {
        texts.put(name, new String(in.readAllBytes(), UTF_8));
      }
    }
    version = Words.brief(Digest.of(texts.toString()).hex());
  }

  String version() {
    return version;
  }

  @GetMapping("/assets/{name}")
  void asset(@PathVariable String name, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String text = texts.get(name);
    if (text == null) {
      throw Problem.notFound("there is no such file");
    }
    response.setContentType(TYPES.get(name));
    response.setHeader(
        "Cache-Control",
        version.equals(request.getParameter("v")) ? "max-age=31536000, immutable" : "no-cache");
    response.getOutputStream().write(text.getBytes(UTF_8));
  }
}
