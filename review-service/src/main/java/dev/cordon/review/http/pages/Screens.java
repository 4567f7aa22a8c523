package dev.cordon.review.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Browsers;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.session.Sessions;
import dev.cordon.review.page.Frame;
import dev.cordon.review.page.list.Waiting;
import dev.cordon.review.page.text.InertOutput;
import dev.cordon.review.page.text.Query;
import dev.cordon.review.signin.SingleSignOn;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Renders every page, so that none can go out without its security headers. */
public class Screens {
  /** No inline script or style, nothing from elsewhere, and no way from text to markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
  private final Assets assets;
  private final Runs runs;
  private final boolean singleSignOn;

  Screens(Assets assets, Runs runs, SingleSignOn singleSignOn) {
    this.singleSignOn = singleSignOn.provider().isPresent();
    this.assets = assets;
    this.runs = runs;
  }

  /** The answer to one request. */
  final class Screen {
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final Optional<Caller> caller;
    private final int waiting;
    private String version = "";

    private Screen(
        HttpServletRequest request, HttpServletResponse response, Optional<Caller> caller) {
      this.request = request;
      this.response = response;
      this.caller = caller;
      this.waiting = caller.map(it -> Waiting.of(runs.open(), it).count()).orElse(0);
    }

    /**
     * Makes the page live, and answers 304 if the browser shows this state of it already.
     *
     * @param state anything that changes whenever the page does
     */
    boolean isShownAlready(Object state) {
      version = state + "-" + waiting;
      boolean same = version.equals(request.getHeader("X-Cordon-Shown"));
      if (same) {
        guard(response);
        response.setStatus(304);
      }
      return same;
    }

    void show(String template, Map<String, ?> model) throws IOException {
      String csrf = Browsers.secret(request).map(Sessions::csrfOf).orElse("");
      Map<String, Object> all = new HashMap<>(model);
      all.put(
          "frame",
          new Frame(
              caller, csrf, waiting, query(request), version, assets.version(), singleSignOn));
      StringOutput html = new StringOutput();
      templates.render(template + ".jte", all, new InertOutput(html));
      guard(response);
      response.setContentType("text/html;charset=UTF-8");
      response.getOutputStream().write(html.toString().getBytes(UTF_8));
    }
  }

  Screen of(HttpServletRequest request, HttpServletResponse response, @Nullable Caller caller) {
    return new Screen(request, response, Optional.ofNullable(caller));
  }

  static Query query(HttpServletRequest request) {
    Map<String, String> parameters = new TreeMap<>();
    if (!request.getMethod().equals("POST")) {
      request.getParameterMap().forEach((name, values) -> parameters.put(name, values[0]));
    }
    return new Query(request.getRequestURI(), parameters);
  }

  static String field(HttpServletRequest request, String name) {
    return Objects.requireNonNullElse(request.getParameter(name), "");
  }

  static void redirect(HttpServletResponse response, String to) {
    guard(response);
    response.setStatus(303);
    response.setHeader("Location", to);
  }

  static void guard(HttpServletResponse response) {
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("X-Frame-Options", "DENY");
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    response.setHeader("Cache-Control", "no-store");
  }
}
