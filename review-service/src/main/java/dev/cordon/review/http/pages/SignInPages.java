package dev.cordon.review.http.pages;

import dev.cordon.platform.http.Browsers;
import dev.cordon.platform.http.OpenRoutes;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.session.Sessions;
import dev.cordon.review.page.text.Links;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.ResponseCookie;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts a browser's session, from a token or from a link's code. */
@RestController
public class SignInPages implements OpenRoutes {
  private final Screens screens;
  private final Sessions sessions;
  private final boolean behindTls;

  SignInPages(Screens screens, Sessions sessions, Settings settings) {
    this.screens = screens;
    this.sessions = sessions;
    this.behindTls = settings.publicUrl().startsWith("https:");
  }

  @GetMapping("/login")
  void form(HttpServletRequest request, HttpServletResponse response) throws IOException {
    show(request, response, "");
  }

  @PostMapping("/login")
  void signIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Browsers.requireOwnOrigin(request);
    String code = Screens.field(request, "code");
    Optional<String> secret =
        code.isEmpty()
            ? sessions.start(Screens.field(request, "token").strip())
            : sessions.redeem(code);
    if (secret.isEmpty()) {
      response.setStatus(401);
      response.setHeader("WWW-Authenticate", "Bearer");
      show(
          request,
          response,
          code.isEmpty()
              ? "the token is not known, has expired or was revoked"
              : "the link was used already, or has expired");
      return;
    }
    Optional<String> earlier = Browsers.secret(request);
    if (earlier.isPresent()) {
      sessions.end(earlier.get());
    }
    // Lax, so that a link in a chat or a pull request opens signed in. No GET changes anything.
    ResponseCookie cookie =
        ResponseCookie.from(Browsers.cookieName(request), secret.get())
            .path("/")
            .httpOnly(true)
            .secure(behindTls || request.isSecure())
            .sameSite("Lax")
            .maxAge(Sessions.SESSION_LIFE)
            .build();
    response.addHeader("Set-Cookie", cookie.toString());
    Screens.redirect(response, Links.own(Screens.field(request, "next")));
  }

  private void show(HttpServletRequest request, HttpServletResponse response, String problem)
      throws IOException {
    screens
        .of(request, response, null)
        .show(
            "signIn",
            Map.of("next", Links.own(Screens.field(request, "next")), "problem", problem));
  }
}
