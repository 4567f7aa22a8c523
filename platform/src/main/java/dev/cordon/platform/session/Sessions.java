package dev.cordon.platform.session;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.CredentialKind;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * Browsers' sessions, and the one-time links that start them. They are kept as tokens are, by
 * digest, so they hold on every replica. One that a token started ends with that token.
 */
public final class Sessions {
  public static final Duration SESSION_LIFE = Duration.ofHours(12);
  public static final Duration LINK_LIFE = Duration.ofMinutes(2);

  private final Credentials credentials;

  public Sessions(Credentials credentials) {
    this.credentials = credentials;
  }

  /** Starts a session and returns its secret, if the token works. */
  public Optional<String> start(String token) throws IOException {
    return startFrom(tokens().findActive(CredentialKind.token, token));
  }

  /** Starts a session for someone whom the identity provider has proven. */
  public String startFor(Caller person) throws IOException {
    return tokens()
        .create(CredentialKind.session, person, Optional.of(SESSION_LIFE), person.name())
        .secret();
  }

  /** A code that starts one session for the token's holder. */
  public String link(Token token) throws IOException {
    return tokens()
        .derive(CredentialKind.link, token.holder(), Optional.of(LINK_LIFE), token)
        .secret();
  }

  /** Uses up a link's code, and returns the new session's secret. Of two tries, the first wins. */
  public Optional<String> redeem(String code) throws IOException {
    Optional<Token> link = tokens().findActive(CredentialKind.link, code);
    return link.isPresent() && tokens().revoke(link.get(), link.get().holder().name())
        ? startFrom(tokens().parentOf(link.get()))
        : Optional.empty();
  }

  /** The session that has a secret, unless it is over. */
  public Optional<Token> find(String secret) throws IOException {
    return tokens().findActive(CredentialKind.session, secret);
  }

  /** What a session's forms send back, to prove that they are its own. */
  public static String csrfOf(String secret) {
    return Digest.of("csrf " + secret).hex();
  }

  public void end(String secret) throws IOException {
    Optional<Token> session = find(secret);
    if (session.isPresent()) {
      tokens().revoke(session.get(), session.get().holder().name());
    }
  }

  private Optional<String> startFrom(Optional<Token> token) throws IOException {
    if (token.isEmpty()) {
      return Optional.empty();
    }
    Caller holder = token.get().holder();
    return Optional.of(
        tokens()
            .derive(CredentialKind.session, holder, Optional.of(SESSION_LIFE), token.get())
            .secret());
  }

  private Tokens tokens() {
    return credentials.tokens();
  }
}
