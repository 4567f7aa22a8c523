package dev.cordon.platform.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.schemas.avro.CredentialKind;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
  private static final Caller ANN =
      new Caller("ann", Set.of(Role.reviewer), List.of("platform"), Optional.empty());

  private final Replicas replicas = new Replicas();
  private final Tokens one = replicas.start();
  private final Tokens other = replicas.start();

  @AfterEach
  void stop() {
    replicas.close();
  }

  @Test
  void aNewTokenWorksAtOnceOnAReplicaThatHasJustCaughtUp() throws IOException {
    assertThat(other.all()).isEmpty();
    Tokens.Issued issued = create(Optional.empty());

    assertThat(holder(other, issued.secret())).contains(ANN);
    assertThat(holder(other, Secrets.make())).isEmpty();
  }

  @Test
  void theFirstRevocationStandsAndNoLateWriteUndoesIt() throws IOException {
    Tokens.Issued issued = create(Optional.empty());

    assertThat(one.revoke(issued.token(), "first")).isTrue();
    assertThat(other.revoke(issued.token(), "second")).isFalse();
    replicas.topic.add(replicas.topic.get(0));

    Tokens restarted = replicas.start();
    assertThat(holder(restarted, issued.secret())).isEmpty();
    assertThat(restarted.endOf(issued.token()).map(IdentityLog.Ending::by)).contains("first");
    assertThat(replicas.topic.subList(0, 3))
        .as("compaction keeps each")
        .map(it -> HexFormat.of().formatHex(it.key()))
        .doesNotHaveDuplicates();
  }

  @Test
  void aTokenMadeByOneThatAnotherReplicaHasRevokedDoesNotStand() throws IOException {
    Tokens.Issued maker = create(Optional.empty());
    assertThat(holder(other, maker.secret())).isPresent();
    assertThat(one.revokeAll(token -> token.holder().equals(ANN), "admin"))
        .containsExactly(maker.token());

    Tokens.Issued late = other.createOwn(ANN, replicas.now.plusSeconds(60));

    assertThat(other.confirm(late.token(), maker.token())).isFalse();
    assertThat(holder(other, late.secret())).isEmpty();
  }

  @Test
  void aReadingServesUntilItIsTooOld() throws Exception {
    AtomicInteger asked = new AtomicInteger();
    try (CatchUps catchUps = new CatchUps(asked::incrementAndGet, Duration.ofMinutes(1))) {
      catchUps.require(Duration.ofHours(1));
      catchUps.require(Duration.ofHours(1));
      assertThat(asked).hasValue(1);
      catchUps.require(Duration.ofNanos(1));
      assertThat(asked).hasValue(2);
    }
  }

  @Test
  void aTokenEndsAtItsExpiryAndLeavesTheTopicLongAfter() throws IOException {
    Tokens.Issued issued = create(Optional.of(Duration.ofMillis(2)));
    Tokens.Issued child = one.derive(CredentialKind.token, ANN, Optional.empty(), issued.token());
    assertThat(child.token().expiresAt()).isEqualTo(issued.token().expiresAt());

    replicas.now = replicas.now.plusMillis(1);
    assertThat(one.stateOf(issued.token())).isEqualTo(Token.State.active);
    replicas.now = replicas.now.plusMillis(1);
    assertThat(one.stateOf(issued.token())).isEqualTo(Token.State.expired);

    replicas.now = replicas.now.plus(Duration.ofDays(90));
    Token fresh = create(Optional.empty()).token();
    assertThat(other.all()).containsExactly(fresh);
  }

  @Test
  void aSandboxHasOneTokenADayForEachKeyHoweverOftenItIsAskedFor() throws IOException {
    Token key = create(Optional.empty()).token();
    Caller agent =
        new Caller("agent.a", Set.of(Role.agent), List.of(), Optional.of(new RunId("a")));
    Caller another =
        new Caller("agent.b", Set.of(Role.agent), List.of(), Optional.of(new RunId("b")));
    Duration week = Duration.ofDays(7);
    String secret = one.ofSandbox(agent, week, key);

    assertThat(other.findActive(CredentialKind.sandbox, secret).map(Token::holder)).contains(agent);
    assertThat(other.ofSandbox(agent, week, key)).isEqualTo(secret);
    assertThat(replicas.topic).hasSize(2);
    assertThat(other.ofSandbox(another, week, key)).isNotEqualTo(secret);
    assertThat(other.ofSandbox(agent, week, create(Optional.empty()).token())).isNotEqualTo(secret);
    replicas.now = replicas.now.plus(Duration.ofDays(1));
    assertThat(other.ofSandbox(agent, week, key)).isNotEqualTo(secret);
    other.revoke(key, "admin");
    assertThat(other.findActive(CredentialKind.sandbox, secret)).isEmpty();
  }

  @Test
  void aDamagedRecordOpensNothingAndADamagedRevocationHolds() throws IOException {
    String damaged = create(Optional.empty()).secret();
    Tokens.Issued revoked = create(Optional.empty());
    Tokens.Issued whole = create(Optional.empty());
    one.revoke(revoked.token(), "admin");
    for (int place : List.of(0, 3)) {
      Letter letter = replicas.topic.get(place);
      replicas.topic.set(place, new Letter(letter.topic(), letter.key(), new byte[3], Map.of()));
    }

    assertThat(holder(other, damaged)).isEmpty();
    assertThat(holder(other, revoked.secret())).isEmpty();
    assertThat(holder(other, whole.secret())).contains(ANN);
  }

  @Test
  void unknownTokensShareTheirQuestionsToTheBrokers() throws Exception {
    assertThat(holder(one, "not ours")).isEmpty();
    assertThat(holder(one, replicas.adminToken)).contains(Caller.ADMIN);
    assertThat(replicas.endsAsked).hasValue(0);

    Callable<Optional<Caller>> guess = () -> holder(one, Secrets.make());
    ExecutorService pool = Executors.newFixedThreadPool(100);
    for (Future<Optional<Caller>> answer : pool.invokeAll(Collections.nCopies(200, guess))) {
      assertThat(answer.get()).isEmpty();
    }
    pool.shutdown();
    assertThat(replicas.endsAsked).hasValueBetween(1, 100);
  }

  @Test
  void withoutKafkaThereIsNoAnswer() {
    CatchUps.CatchUp down =
        () -> {
          throw new IOException("no broker");
        };
    try (CatchUps catchUps = new CatchUps(down, Duration.ofMillis(10))) {
      assertThatThrownBy(() -> catchUps.require(Duration.ofSeconds(2)))
          .hasMessageContaining("tokens cannot be checked");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "s3cr3t-but-short",
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab",
        "Passw0rd!-Passw0rd!-Passw0rd!-Passw0rd!-",
        "a sentence of more than thirty-two letters"
      })
  void aMissingOrWeakAdminTokenIsRefused(String token) {
    assertThatThrownBy(() -> AdminToken.checked(Optional.of(token)))
        .hasMessageContaining(token.isEmpty() ? "not set" : "too weak");
  }

  private Tokens.Issued create(Optional<Duration> lifetime) throws IOException {
    return one.create(CredentialKind.token, ANN, lifetime, "admin");
  }

  private static Optional<Caller> holder(Tokens replica, String secret) throws IOException {
    return replica.findActive(CredentialKind.token, secret).map(Token::holder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{name: ann}|needs 'roles'",
        "{name: Ann, roles: admin}|not a name",
        "{name: 'service:review', roles: admin}|not a name",
        "{name: agent.r, roles: reviewer}|Cordon's own",
        "{name: cordon.tasks, roles: reviewer}|Cordon's own",
        "{name: ann, roles: reviewr}|reviewer",
        "{run: r, roles: [agent, reviewer]}|no other role",
        "{run: r, groups: platform}|no group",
        "{roles: agent}|run",
        "{name: ann, roles: admin, expires_in: 0s}|zero"
      })
  void anOrderThatIsNotClearIsRefused(String order, String advice) {
    assertThatThrownBy(() -> TokenOrder.read(Document.parse("order", order)))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(advice);
  }
}
