package dev.cordon.review.http.pages;

import dev.cordon.platform.identity.Token;
import dev.cordon.platform.session.Sessions;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Gives a token's holder a link that signs a browser in. A session cannot renew itself by it. */
@RestController
public class SessionRoutes {
  private record Link(String code, Instant expiresAt) {}

  private final Sessions sessions;
  private final InstantSource clock;

  SessionRoutes(Sessions sessions, InstantSource clock) {
    this.sessions = sessions;
    this.clock = clock;
  }

  @PostMapping("/v1/sign-in-links")
  Link link(Token token, HttpServletResponse response) throws IOException {
    response.setStatus(201);
    response.setHeader("Cache-Control", "no-store");
    return new Link(sessions.link(token), clock.instant().plus(Sessions.LINK_LIFE));
  }
}
