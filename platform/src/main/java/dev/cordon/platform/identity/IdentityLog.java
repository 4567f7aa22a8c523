package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.log.Progress;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.CredentialEnded;
import dev.cordon.schemas.avro.CredentialIssued;
import dev.cordon.schemas.avro.IdentityEvent;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's copy of {@code cordon.identities}. Each end of a token has a key of its own, so
 * neither a late write nor compaction can undo it, and all readers agree on which came first.
 */
public final class IdentityLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(IdentityLog.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Pattern KEY =
      Pattern.compile("issued:(?<issued>[0-9a-f]{64})|ended:(?<ended>[0-9a-f]{64}):(?<claim>.+)");

  /** Who revoked a token or used it up, and when. */
  public record Ending(String claim, String by, Instant at) {}

  private final Bus bus;
  private final Codec codec;
  private final CatchUps catchUps;
  private final Progress progress = new Progress(Map.of());
  private final Map<String, Token> issued = new ConcurrentHashMap<>();
  private final Map<String, List<Ending>> endings = new ConcurrentHashMap<>();

  /** Starts to follow the topic. */
  public IdentityLog(Bus bus, Codec codec) {
    this.bus = bus;
    this.codec = codec;
    bus.follow(Topics.IDENTITIES, Map.of(), this::fold);
    catchUps = new CatchUps(() -> progress.await(bus.ends(Topics.IDENTITIES)), PATIENCE);
  }

  /** Returns once all that was written more than {@code age} ago has been read. */
  void catchUp(Duration age) throws IOException {
    catchUps.require(age);
  }

  Optional<Token> find(String digest) {
    return Optional.ofNullable(issued.get(digest));
  }

  Collection<Token> all() {
    return issued.values();
  }

  Optional<Ending> endOf(String digest) {
    return endings.getOrDefault(digest, List.of()).stream().findFirst();
  }

  void issue(Token token) throws IOException {
    Caller holder = token.holder();
    CredentialIssued body =
        new CredentialIssued(
            token.kind(),
            holder.name(),
            holder.roles().stream().sorted().map(Role::name).toList(),
            holder.groups(),
            holder.run().map(RunId::value).orElse(null),
            token.parent().orElse(null),
            token.expiresAt().orElse(null));
    send(issuedKey(token), new IdentityEvent(token.createdBy(), token.createdAt(), body));
  }

  /** Ends a token, reads that back, and says whether nobody had ended it before. */
  boolean end(Token token, String by, Instant at) throws IOException {
    String claim = UUID.randomUUID().toString();
    send(endedKey(token, claim), new IdentityEvent(by, at, new CredentialEnded(claim)));
    catchUp(Duration.ZERO);
    return endOf(token.digest()).filter(first -> first.claim().equals(claim)).isPresent();
  }

  /** Takes a token off the topic. Only one that has expired may go, since its ends go with it. */
  void forget(Token expired) throws IOException {
    erase(issuedKey(expired));
    for (Ending ending : endings.getOrDefault(expired.digest(), List.of())) {
      erase(endedKey(expired, ending.claim()));
    }
  }

  @Override
  public void close() {
    catchUps.close();
  }

  private void send(String key, IdentityEvent event) throws IOException {
    bus.send(codec.letter(Topics.IDENTITIES, key, event));
  }

  private void erase(String key) throws IOException {
    bus.send(new Letter(Topics.IDENTITIES, key.getBytes(UTF_8), null, Map.of()));
  }

  private static String issuedKey(Token token) {
    return "issued:" + token.digest();
  }

  private static String endedKey(Token token, String claim) {
    return "ended:" + token.digest() + ":" + claim;
  }

  private void fold(Received received) throws IOException {
    byte[] bytes = received.letter().key();
    Matcher key = KEY.matcher(bytes == null ? "" : new String(bytes, UTF_8));
    if (!key.matches()) {
      LOG.warn("Passing over {}, whose key names no token", received.origin());
    } else if (key.group("issued") != null) {
      foldIssue(key.group("issued"), received);
    } else {
      foldEnd(key.group("ended"), key.group("claim"), received);
    }
    progress.passed(received);
  }

  /** A record that cannot be read opens nothing, and keeps no other token from working. */
  private void foldIssue(String digest, Received received) throws IOException {
    Optional<IdentityEvent> event = read(received);
    try {
      if (event.isPresent() && event.get().getBody() instanceof CredentialIssued body) {
        issued.put(digest, tokenOf(digest, event.get(), body));
        return;
      }
    } catch (IllegalArgumentException e) {
      LOG.warn("The token at {} does not work: {}", received.origin(), e.getMessage());
    }
    issued.remove(digest);
  }

  /** The key is enough, so a revocation holds even if its value is damaged. */
  private void foldEnd(String digest, String claim, Received received) throws IOException {
    Stream<Ending> earlier = endings.getOrDefault(digest, List.of()).stream();
    List<Ending> all;
    if (received.letter().value() == null) {
      all = earlier.filter(ending -> !ending.claim().equals(claim)).toList();
    } else {
      Ending ending =
          read(received)
              .map(event -> new Ending(claim, event.getBy(), event.getAt()))
              .orElseGet(() -> new Ending(claim, "unknown", received.at()));
      all = Stream.concat(earlier, Stream.of(ending)).distinct().toList();
    }
    if (all.isEmpty()) {
      endings.remove(digest);
    } else {
      endings.put(digest, all);
    }
  }

  private Optional<IdentityEvent> read(Received received) throws IOException {
    if (received.letter().value() == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(codec.decode(received.letter().value(), IdentityEvent.class));
    } catch (Unreadable e) {
      LOG.warn("Cannot read {}: {}", received.origin(), e.getMessage());
      return Optional.empty();
    }
  }

  private static Token tokenOf(String digest, IdentityEvent event, CredentialIssued body) {
    Caller holder =
        new Caller(
            body.getName(),
            body.getRoles().stream().map(Role::valueOf).collect(Collectors.toUnmodifiableSet()),
            List.copyOf(body.getGroups()),
            body.getRun().map(RunId::new));
    return new Token(
        digest,
        body.getKind(),
        holder,
        body.getParent(),
        event.getBy(),
        event.getAt(),
        body.getExpiresAt());
  }
}
