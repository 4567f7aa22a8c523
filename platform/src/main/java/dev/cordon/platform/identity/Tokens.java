package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Hmac;
import dev.cordon.schemas.avro.CredentialKind;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The tokens, sessions and links that were given out, as every replica of every service sees them.
 * A new one works everywhere at once, since a miss waits for the topic's end. No answer rests on
 * what was read more than {@link #MAX_AGE} ago: without Kafka there is no answer.
 */
public final class Tokens {
  private static final Duration MAX_AGE = Duration.ofSeconds(2);

  /** How long a token is listed after it has expired. Sessions and links go sooner. */
  private static final Duration LISTED_FOR = Duration.ofDays(90);

  /** More than any two servers' clocks differ by. */
  private static final Duration CLOCK_MARGIN = Duration.ofDays(1);

  /** More than one, so that the topic shrinks to what is in use. */
  private static final int FORGOTTEN_PER_ISSUE = 3;

  /** A new token, and the only copy of its secret. */
  public record Issued(Token token, String secret) {}

  private final IdentityLog log;
  private final Token admin;
  private final String adminSecret;
  private final InstantSource clock;

  /**
   * @param adminSecret the first admin's token. It is not on the topic, so it works without Kafka.
   */
  public Tokens(IdentityLog log, String adminSecret, InstantSource clock) {
    this.log = log;
    this.adminSecret = adminSecret;
    this.clock = clock;
    this.admin =
        new Token(
            Digest.of(adminSecret).hex(),
            CredentialKind.token,
            Caller.ADMIN,
            Optional.empty(),
            Caller.ADMIN.name(),
            Instant.EPOCH,
            Optional.empty());
  }

  /** Makes a secret that proves {@code holder}. With no lifetime, it never expires. */
  public Issued create(CredentialKind kind, Caller holder, Optional<Duration> lifetime, String by)
      throws IOException {
    return issue(Secrets.make(), kind, holder, Optional.empty(), lifetime.map(now()::plus), by);
  }

  /** Likewise for a token that people make for themselves, and that ends at a given time. */
  public Issued createOwn(Caller holder, Instant expiry) throws IOException {
    return issue(
        Secrets.make(),
        CredentialKind.token,
        holder,
        Optional.empty(),
        Optional.of(expiry),
        holder.name());
  }

  /** Likewise for one that ends with {@code parent}, if not before. */
  public Issued derive(
      CredentialKind kind, Caller holder, Optional<Duration> lifetime, Token parent)
      throws IOException {
    return derive(Secrets.make(), kind, holder, lifetime, parent);
  }

  /**
   * The secret of a sandbox's token, which ends with {@code key}. It is the same all day and at
   * every replica, so a program that connects for each request adds no token each time.
   */
  public String ofSandbox(Caller agent, Duration lifetime, Token key) throws IOException {
    String secret =
        Secrets.of(
            secretFor(
                String.join(
                    " ",
                    "sandbox-v1",
                    agent.name(),
                    key.digest(),
                    now().truncatedTo(ChronoUnit.DAYS).toString())));
    if (known(Digest.of(secret).hex()).isEmpty()) {
      derive(secret, CredentialKind.sandbox, agent, Optional.of(lifetime), key);
    }
    return secret;
  }

  private Issued derive(
      String secret, CredentialKind kind, Caller holder, Optional<Duration> lifetime, Token parent)
      throws IOException {
    Optional<Instant> expiry =
        Stream.concat(lifetime.map(now()::plus).stream(), parent.expiresAt().stream())
            .min(Comparator.naturalOrder());
    return issue(
        secret, kind, holder, Optional.of(parent.digest()), expiry, parent.holder().name());
  }

  /** The token that has a secret, whether or not it still works. */
  public Optional<Token> find(CredentialKind kind, String secret) throws IOException {
    String digest = Digest.of(secret).hex();
    if (known(digest).isEmpty() && Secrets.hasOurShape(secret)) {
      log.catchUp(Duration.ZERO);
    }
    return known(digest).filter(token -> token.kind() == kind);
  }

  /** The token that has a secret, if it works. */
  public Optional<Token> findActive(CredentialKind kind, String secret) throws IOException {
    Optional<Token> token = find(kind, secret);
    return token.isPresent() && stateOf(token.get()) == Token.State.active
        ? token
        : Optional.empty();
  }

  /** The token that another ends with. */
  public Optional<Token> parentOf(Token token) {
    return token.parent().flatMap(this::known);
  }

  /** Whether a token works. One whose parent is not known any more counts as revoked. */
  public Token.State stateOf(Token token) throws IOException {
    if (token.equals(admin)) {
      return Token.State.active;
    }
    log.catchUp(MAX_AGE);
    if (endOf(token).isPresent()) {
      return Token.State.revoked;
    }
    if (token.isExpiredAt(now())) {
      return Token.State.expired;
    }
    return token.parent().isPresent() && parentOf(token).isEmpty()
        ? Token.State.revoked
        : Token.State.active;
  }

  /** The first revocation of a token, or else of the nearest that it comes from. */
  public Optional<IdentityLog.Ending> endOf(Token token) {
    return log.endOf(token.digest()).or(() -> parentOf(token).flatMap(this::endOf));
  }

  /** What can be revoked by itself, the oldest first: tokens, and sessions that stand for none. */
  public List<Token> all() throws IOException {
    log.catchUp(Duration.ZERO);
    return log.all().stream()
        .filter(token -> token.kind() == CredentialKind.token || token.isSingleSignOn())
        .sorted(Comparator.comparing(Token::createdAt).thenComparing(Token::id))
        .toList();
  }

  /** Ends a token for good, and says whether this call was the first on any replica to do so. */
  public boolean revoke(Token token, String by) throws IOException {
    return log.endOf(token.digest()).isEmpty() && log.end(token, by, now());
  }

  /**
   * Ends a token that was just made if its maker was revoked meanwhile, and says whether it stands.
   * So of a making and a revocation on two replicas, one always sees the other.
   */
  public boolean confirm(Token made, Token maker) throws IOException {
    log.catchUp(Duration.ZERO);
    boolean stands = stateOf(maker) == Token.State.active;
    if (!stands) {
      revoke(made, made.createdBy());
    }
    return stands;
  }

  /** Ends every token that passes a test, those made meanwhile too, and returns them. */
  public List<Token> revokeAll(Predicate<Token> which, String by) throws IOException {
    List<Token> ended = new ArrayList<>();
    int before;
    do {
      before = ended.size();
      for (Token token : all()) {
        if (which.test(token) && endOf(token).isEmpty() && !token.isExpiredAt(now())) {
          revoke(token, by);
          ended.add(token);
        }
      }
    } while (ended.size() > before);
    return ended;
  }

  /** A secret, in hex, that every replica makes alike for one purpose, and that none stores. */
  public String secretFor(String purpose) {
    return HexFormat.of()
        .formatHex(Hmac.sha256(adminSecret.getBytes(UTF_8), purpose.getBytes(UTF_8)));
  }

  /** Whether a text may be one of our secrets. It never waits. */
  public boolean couldBeOurs(String secret) {
    return Secrets.hasOurShape(secret) || Digest.of(secret).hex().equals(admin.digest());
  }

  private Issued issue(
      String secret,
      CredentialKind kind,
      Caller holder,
      Optional<String> parent,
      Optional<Instant> expiry,
      String by)
      throws IOException {
    for (Token old : log.all().stream().filter(this::isStale).limit(FORGOTTEN_PER_ISSUE).toList()) {
      log.forget(old);
    }
    Token token = new Token(Digest.of(secret).hex(), kind, holder, parent, by, now(), expiry);
    log.issue(token);
    return new Issued(token, secret);
  }

  private boolean isStale(Token token) {
    return token.isExpiredAt(
        now().minus(token.kind() == CredentialKind.token ? LISTED_FOR : CLOCK_MARGIN));
  }

  private Optional<Token> known(String digest) {
    return digest.equals(admin.digest()) ? Optional.of(admin) : log.find(digest);
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }
}
