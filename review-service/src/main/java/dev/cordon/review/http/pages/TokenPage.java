package dev.cordon.review.http.pages;

import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.service.Settings;
import dev.cordon.review.signin.SingleSignOn;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Gives someone who came by single sign-on a token for the command line, with their own name, roles
 * and groups. Its time counts from the sign-in, and no token leads here, so only the provider can
 * extend anyone's stay.
 */
@RestController
@FromPages
public class TokenPage {
  private final Screens screens;
  private final Tokens tokens;
  private final SingleSignOn singleSignOn;
  private final InstantSource clock;
  private final String url;

  TokenPage(
      Screens screens,
      Credentials credentials,
      SingleSignOn singleSignOn,
      InstantSource clock,
      Settings settings) {
    this.screens = screens;
    this.tokens = credentials.tokens();
    this.singleSignOn = singleSignOn;
    this.clock = clock;
    this.url = settings.publicUrl();
  }

  @GetMapping("/token")
  void offer(Token session, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    screens.of(request, response, session.holder()).show("token", model(expiry(session), ""));
  }

  @PostMapping("/token")
  void make(Token session, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Instant expiry = expiry(session);
    Tokens.Issued issued = tokens.createOwn(session.holder(), expiry);
    if (!tokens.confirm(issued.token(), session)) {
      throw new Problem(401, "unauthorized", "the session is over; sign in again");
    }
    screens.of(request, response, session.holder()).show("token", model(expiry, issued.secret()));
  }

  private Instant expiry(Token session) throws IOException {
    if (!session.isSingleSignOn()) {
      throw Problem.conflict(
          "you signed in with a token, so use that one; a new one takes single sign-on or an admin");
    }
    Instant expiry = session.createdAt().plus(singleSignOn.grants().tokenLifetime());
    if (!expiry.isAfter(clock.instant())) {
      throw Problem.conflict("this sign-in is older than sign_in.token_lifetime; sign in again");
    }
    return expiry;
  }

  private Map<String, String> model(Instant expiry, String secret) {
    return Map.of(
        "url", url, "expiry", expiry.truncatedTo(ChronoUnit.SECONDS).toString(), "secret", secret);
  }
}
