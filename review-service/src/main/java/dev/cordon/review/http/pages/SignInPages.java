package dev.cordon.review.http.pages;

import dev.cordon.platform.http.Browsers;
import dev.cordon.platform.http.OpenRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.session.Sessions;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.signin.Attempt;
import dev.cordon.review.signin.Client;
import dev.cordon.review.signin.Provider;
import dev.cordon.review.signin.SignInRefused;
import dev.cordon.review.signin.SingleSignOn;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseCookie;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts a browser's session, from a token, a link's code or the identity provider. */
@RestController
public class SignInPages implements OpenRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(SignInPages.class);
  private static final Duration ATTEMPT_LIFE = Duration.ofMinutes(10);

  private final Screens screens;
  private final SingleSignOn singleSignOn;
  private final Sessions sessions;
  private final boolean behindTls;

  SignInPages(Screens screens, Sessions sessions, SingleSignOn singleSignOn, Settings settings) {
    this.singleSignOn = singleSignOn;
    this.screens = screens;
    this.sessions = sessions;
    this.behindTls = settings.publicUrl().startsWith("https:");
  }

  @GetMapping("/login")
  void form(HttpServletRequest request, HttpServletResponse response) throws IOException {
    show(request, response, Screens.field(request, "next"), "");
  }

  @PostMapping("/login")
  void signIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Browsers.requireOwnOrigin(request);
    String code = Screens.field(request, "code");
    Optional<String> secret =
        code.isEmpty()
            ? sessions.start(Screens.field(request, "token").strip())
            : sessions.redeem(code);
    String next = Screens.field(request, "next");
    if (secret.isPresent()) {
      enter(request, response, secret.get(), next);
    } else if (code.isEmpty()) {
      refuse(request, response, next, "the token is not known, has expired or was revoked");
    } else {
      refuse(request, response, next, "the link was used already, or has expired");
    }
  }

  @GetMapping("/login/oidc")
  void leaveForProvider(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    Attempt attempt = Attempt.begin(Links.own(Screens.field(request, "next")));
    String there = provider().start(attempt);
    setCookie(request, response, attemptCookie(request), attempt.cookie(), ATTEMPT_LIFE);
    Screens.redirect(response, there);
  }

  @GetMapping(Client.CALLBACK)
  void returnFromProvider(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    Provider provider = provider();
    Optional<Attempt> attempt =
        Browsers.cookie(request, attemptCookie(request)).flatMap(Attempt::fromCookie);
    if (attempt.isEmpty()) {
      refuse(request, response, "/", "this browser began no sign-in, or took too long; try again");
      return;
    }
    setCookie(request, response, attemptCookie(request), "", Duration.ZERO);
    try {
      Map<String, Object> claims =
          provider.finish(attempt.get(), Screens.query(request).parameters());
      Caller person = singleSignOn.grants().admit(claims);
      enter(request, response, sessions.startFor(person), attempt.get().next());
      LOG.info("{} signed in as {}", person.name(), person.roles());
    } catch (SignInRefused e) {
      LOG.info("A sign-in was refused: {}", e.getMessage());
      refuse(request, response, attempt.get().next(), String.valueOf(e.getMessage()));
    }
  }

  private Provider provider() {
    return singleSignOn
        .provider()
        .orElseThrow(() -> Problem.notFound("this server has no single sign-on"));
  }

  /** With this prefix no other host of the domain, such as a preview's, can plant the cookie. */
  private String attemptCookie(HttpServletRequest request) {
    return behindTls ? "__Host-cordon_sign_in" : "cordon_sign_in_" + request.getServerPort();
  }

  private void enter(
      HttpServletRequest request, HttpServletResponse response, String secret, String next)
      throws IOException {
    Optional<String> earlier = Browsers.secret(request);
    if (earlier.isPresent()) {
      sessions.end(earlier.get());
    }
    setCookie(request, response, Browsers.cookieName(request), secret, Sessions.SESSION_LIFE);
    Screens.redirect(response, Links.own(next));
  }

  /** Lax, so that it comes along with a link in a chat, and on the way back from the provider. */
  private void setCookie(
      HttpServletRequest request,
      HttpServletResponse response,
      String name,
      String value,
      Duration life) {
    ResponseCookie cookie =
        ResponseCookie.from(name, value)
            .path("/")
            .httpOnly(true)
            .secure(behindTls || request.isSecure())
            .sameSite("Lax")
            .maxAge(life)
            .build();
    response.addHeader("Set-Cookie", cookie.toString());
  }

  private void refuse(
      HttpServletRequest request, HttpServletResponse response, String next, String problem)
      throws IOException {
    response.setStatus(401);
    response.setHeader("WWW-Authenticate", "Bearer");
    show(request, response, next, problem);
  }

  private void show(
      HttpServletRequest request, HttpServletResponse response, String next, String problem)
      throws IOException {
    screens
        .of(request, response, null)
        .show("signIn", Map.of("next", Links.own(next), "problem", problem));
  }
}
